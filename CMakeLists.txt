cmake_minimum_required(VERSION 3.24)
project(shunt VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "Finds the fewest moves in piece-moving puzzles")

option(BUILD_TESTING "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SHUNT_STATIC_ABSEIL "Link Abseil's static archives, if there are any, to start faster" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

include(tools/cmake/dependencies.cmake)
include(tools/cmake/layer.cmake)

add_subdirectory(engine)
add_subdirectory(strategies)
add_subdirectory(io)
add_subdirectory(tools)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

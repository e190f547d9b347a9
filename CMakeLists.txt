cmake_minimum_required(VERSION 3.24)
project(shunt VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "Finds the fewest moves in piece-moving puzzles")

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests and benchmarks" ON)
else()
  set(BUILD_TESTING OFF)  # Only here: a project that includes this one keeps its own setting.
endif()
option(SHUNT_INSTALL "Make the rules that install and package" ${PROJECT_IS_TOP_LEVEL})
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
# A project that includes this one builds only the parts that it links.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT SHUNT_INSTALL)
  set(on_demand EXCLUDE_FROM_ALL)
endif()
add_subdirectory(io ${on_demand})
add_subdirectory(tools ${on_demand})
include(tools/cmake/library.cmake)
if(SHUNT_INSTALL)
  include(tools/cmake/install.cmake)
endif()
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

cmake_minimum_required(VERSION 3.22)
# This is the one place that sets the version. docs/changelog.md says which number to raise.
project(shunt VERSION 3.0.0 LANGUAGES CXX
        DESCRIPTION "Finds the fewest moves in piece-moving puzzles")

if(PROJECT_IS_TOP_LEVEL AND CMAKE_CXX_COMPILER_ID STREQUAL GNU
   AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
  message(FATAL_ERROR "shunt needs GCC 12 or newer, not ${CMAKE_CXX_COMPILER_VERSION}. Try CXX=g++-12.")
endif()

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests and benchmarks" ON)
else()
  set(BUILD_TESTING OFF)  # Only here: a project that includes this one keeps its own setting.
endif()
option(SHUNT_INSTALL "Make the rules that install and package" ${PROJECT_IS_TOP_LEVEL})
option(SHUNT_STATIC_ABSEIL "Link Abseil's static archives, if there are any, to start faster" ON)
option(SHUNT_WERROR "Make warnings errors, as CI does" OFF)
option(SHUNT_UNITY_BUILD "Compile each layer as one file, which is several times as quick" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_UNITY_BUILD ${SHUNT_UNITY_BUILD})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

include(tools/cmake/dependencies.cmake)
include(tools/cmake/layer.cmake)

# A project that includes this one builds only the parts that it links.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT SHUNT_INSTALL)
  set(on_demand EXCLUDE_FROM_ALL)
endif()
add_subdirectory(engine ${on_demand})
if(absl_FOUND)
  add_subdirectory(strategies ${on_demand})
endif()
if(shunt_has_program)
  add_subdirectory(io ${on_demand})
  add_subdirectory(tools ${on_demand})
endif()
include(tools/cmake/library.cmake)
if(SHUNT_INSTALL)
  include(tools/cmake/install.cmake)
endif()
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(tests/docs)
endif()

find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cc engine/search/mixes/types.cc)
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cc)
add_executable(shunt_tests ${test_sources} ${support_sources})
# The tests are compiled as four files, since each file pays for GoogleTest again.
set_target_properties(shunt_tests PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS test_sources support_sources)
  cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE name)
  if(name STREQUAL engine/search/mixes/types.cc)
    set(group mixes)
  elseif(name MATCHES "^engine/search/")
    set(group library)
  elseif(name MATCHES "^(engine|strategies)/")
    set(group games)
  else()
    set(group program)
  endif()
  set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
endforeach()
shunt_expose(shunt_tests tests)
shunt_warnings(shunt_tests)
target_link_libraries(shunt_tests PRIVATE shunt_lab absl::flat_hash_set GTest::gmock)
# Unoptimised tests compile in a third of the time, and the code that they call is as it ships.
target_compile_options(shunt_tests PRIVATE $<$<CONFIG:Release,None>:-O0>)
set_source_files_properties(support/brute_force.cc PROPERTIES COMPILE_OPTIONS -O2)
set_source_files_properties(support/process.cc PROPERTIES
                            COMPILE_DEFINITIONS "SHUNT_PROGRAM=\"$<TARGET_FILE:shunt>\";SHUNT_TESTS=\"${CMAKE_CURRENT_SOURCE_DIR}\"")
add_dependencies(shunt_tests shunt shunt_single_header)
gtest_discover_tests(shunt_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                     PROPERTIES TIMEOUT 600)

add_test(NAME Signature WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
         COMMAND bash -c "./signature \"$0\" | diff -U 12 signature.txt -" "$<TARGET_FILE:shunt>")
add_test(NAME Misfits COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/misfits" "${CMAKE_CXX_COMPILER}")
add_test(NAME RandomDays COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/tools/random_days.py" "$<TARGET_FILE:shunt>" 1 4 2)
add_test(NAME Layers COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/layers")

if(SHUNT_FUZZERS)
  add_subdirectory(fuzz)
else()
  foreach(page commands contest-day custom-problems lab tutorial)
    add_test(NAME Manual.${page} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/docs/follow"
             "${PROJECT_SOURCE_DIR}/docs/${page}.md" "$<TARGET_FILE:shunt>")
  endforeach()
endif()

# Here they get the project's warnings, linters and sanitizers. tests/install builds them as a user would.
foreach(example contest fifteen flowshop pyramid tour windows)
  add_executable(${example} "${PROJECT_SOURCE_DIR}/docs/examples/${example}/main.cc")
  shunt_warnings(${example})
  target_link_libraries(${example} PRIVATE shunt::search)
  add_dependencies(shunt_tests ${example})
endforeach()
set_source_files_properties(docs/examples_test.cc PROPERTIES
                            COMPILE_DEFINITIONS "SHUNT_EXAMPLES=\"${CMAKE_CURRENT_BINARY_DIR}\"")

# tests/signature builds its own copy. This one gets the project's warnings and linters.
add_executable(signature signature.cc)
shunt_warnings(signature)
target_link_libraries(signature PRIVATE shunt::search)
target_compile_options(signature PRIVATE -O0)
target_include_directories(signature PRIVATE "${PROJECT_SOURCE_DIR}")

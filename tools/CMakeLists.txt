shunt_layer(shunt_games tools/games PUBLIC shunt_strategies shunt_io)
# A linker keeps the first copy of an inline function. So the engines, whose copies are optimised, come first.
foreach(layer shunt_piecemover shunt_straightline shunt_search shunt_io)
  target_link_options(shunt_games INTERFACE $<TARGET_OBJECTS:${layer}>)
endforeach()
shunt_layer(shunt_lab tools/lab PUBLIC shunt_games absl::flat_hash_map absl::flat_hash_set
            PRIVATE absl::time)
target_include_directories(shunt_lab SYSTEM PRIVATE "${SHUNT_BOOST}")

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cc cli/commands/*.cc cli/flags/*.cc)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.cc$")
add_library(shunt_cli STATIC ${cli_sources})
shunt_expose(shunt_cli tools/cli)
target_link_libraries(shunt_cli PUBLIC shunt_lab PRIVATE CLI11::CLI11 spdlog::spdlog_header_only)
target_include_directories(shunt_cli SYSTEM PRIVATE "${SHUNT_TOML}")
# Each shared library that is not loaded makes the start quicker.
target_compile_definitions(shunt_cli PRIVATE FMT_HEADER_ONLY PUBLIC SHUNT_VERSION="${PROJECT_VERSION}")
target_link_options(shunt_cli INTERFACE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed>)

add_executable(shunt cli/main.cc)
set_target_properties(shunt PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
file(GLOB manual_sources CONFIGURE_DEPENDS cli/manual/*.cc)
add_executable(shunt_manual EXCLUDE_FROM_ALL ${manual_sources})
foreach(program shunt shunt_manual)
  target_link_libraries(${program} PRIVATE shunt_cli)
endforeach()
foreach(target shunt_cli shunt shunt_manual)
  shunt_warnings(${target})
endforeach()

# Nothing in these is an inner loop, and optimising them fully would double the time of a build.
set_property(TARGET shunt_games shunt_lab shunt_cli shunt_manual
             APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O1> $<$<CONFIG:None>:-O0>)

if(BUILD_TESTING)
  find_package(benchmark REQUIRED)
  file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cc)
  add_executable(shunt_bench ${bench_sources})
  shunt_expose(shunt_bench tools/bench)
  shunt_expose(shunt_bench docs/examples)
  shunt_warnings(shunt_bench)
  # The sanitizers' build has it only for the linter.
  target_compile_options(shunt_bench PRIVATE $<$<CONFIG:None>:-O0>)
  target_link_libraries(shunt_bench PRIVATE shunt_games shunt::search benchmark::benchmark_main)
  # The public headers are links, which one file must not reach by both names.
  set_target_properties(shunt_bench PROPERTIES UNITY_BUILD OFF
                        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endif()

shunt_layer(shunt_search engine/search PRIVATE TBB::tbb)
if(NOT absl_FOUND)
  return()
endif()
shunt_layer(shunt_piecemover engine/piecemover
            PUBLIC shunt_search absl::inlined_vector absl::statusor absl::strings)
shunt_layer(shunt_straightline engine/straightline
            PUBLIC shunt_search absl::inlined_vector absl::statusor absl::strings)
foreach(game shunt_piecemover shunt_straightline)
  shunt_expose(${game} engine/outcome.h)
  shunt_expose(${game} engine/status_macros.h)
endforeach()
# The sanitizers' build runs long searches, and at -O1 it inlines nothing that it has instrumented.
set_property(TARGET shunt_piecemover shunt_straightline
             APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:None>:-O2>)
# Both games count bits in their inner loops, and compilers do not assume the instruction.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_compile_options(shunt_piecemover PRIVATE -mpopcnt)
  target_compile_options(shunt_straightline PRIVATE -mpopcnt)
endif()

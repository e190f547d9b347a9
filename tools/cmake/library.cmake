# The target shunt::shunt. These headers, included as "shunt/...", are all of its public surface.
set(shunt_search_headers anneal.h beam.h budget.h depth_first.h ida_star.h random.h state.h
                         transposition_table.h workers.h)
list(TRANSFORM shunt_search_headers PREPEND "${PROJECT_SOURCE_DIR}/engine/search/")
set(shunt_contest_header "${PROJECT_SOURCE_DIR}/strategies/piecemover/piece_mover.h")

set(public "${PROJECT_BINARY_DIR}/views/public")
file(MAKE_DIRECTORY "${public}/shunt")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/engine/search" "${public}/shunt/search" SYMBOLIC)
file(CREATE_LINK "${shunt_contest_header}" "${public}/shunt/piece_mover.h" SYMBOLIC)

add_library(shunt_library INTERFACE)
add_library(shunt::shunt ALIAS shunt_library)
set_target_properties(shunt_library PROPERTIES EXPORT_NAME shunt)
target_include_directories(shunt_library INTERFACE "$<BUILD_INTERFACE:${public}>")
target_link_libraries(shunt_library INTERFACE shunt_strategies)

# The targets shunt::search and shunt::shunt. Their headers are included as "shunt/...".
set(shunt_contest_header "${PROJECT_SOURCE_DIR}/strategies/piecemover/piece_mover.h")

set(public "${PROJECT_BINARY_DIR}/views/public")
file(MAKE_DIRECTORY "${public}/shunt")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/engine/search" "${public}/shunt/search" SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/engine/search.h" "${public}/shunt/search.h" SYMBOLIC)
file(CREATE_LINK "${shunt_contest_header}" "${public}/shunt/piece_mover.h" SYMBOLIC)

function(shunt_public_target name layer)
  add_library(shunt_public_${name} INTERFACE)
  add_library(shunt::${name} ALIAS shunt_public_${name})
  set_target_properties(shunt_public_${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(shunt_public_${name} INTERFACE "$<BUILD_INTERFACE:${public}>")
  target_link_libraries(shunt_public_${name} INTERFACE ${layer})
endfunction()

shunt_public_target(search shunt_search)
if(absl_FOUND)
  shunt_public_target(shunt shunt_strategies)
endif()

set(shunt_single_headers "${PROJECT_BINARY_DIR}/single/shunt")
file(GLOB_RECURSE parts CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/engine/search/*")
add_custom_command(OUTPUT "${shunt_single_headers}/search.h" VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${shunt_single_headers}" "-DVERSION=${PROJECT_VERSION}"
          -P "${CMAKE_CURRENT_LIST_DIR}/single_header.cmake"
  DEPENDS ${parts} "${CMAKE_CURRENT_LIST_DIR}/single_header.cmake"
          "${CMAKE_CURRENT_LIST_DIR}/minify.cmake"
          "${PROJECT_SOURCE_DIR}/tools/packaging/one_worker.h")
add_custom_target(shunt_single_header ALL DEPENDS "${shunt_single_headers}/search.h")

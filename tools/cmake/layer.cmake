function(shunt_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
    $<$<BOOL:${SHUNT_WERROR}>:-Werror>
    # GCC reports this falsely inside absl::InlinedVector and std::optional.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>
    # On ARM64 it notes a change of ABI in GCC 10, inside Boost.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>)
endfunction()

# Makes a folder or file, and nothing else of the tree, includable by the target and by what links it.
# An include against the direction of the links therefore fails to compile.
function(shunt_expose target folder)
  set(view "${PROJECT_BINARY_DIR}/views/${target}")
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY "${view}/${parent}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${view}/${folder}" SYMBOLIC)
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${view}>")
endfunction()

# A library of all the sources under FOLDER, which is relative to the project's root.
function(shunt_layer target folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.cc")
  add_library(${target} STATIC ${sources})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  # Fused multiply-adds round differently, and would give ARM64 other answers.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_link_libraries(${target} ${ARGN})
  shunt_expose(${target} ${folder})
  shunt_warnings(${target})
endfunction()

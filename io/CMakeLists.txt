shunt_layer(shunt_io io PUBLIC shunt_piecemover shunt_straightline absl::function_ref absl::str_format
            nlohmann_json::nlohmann_json)
target_include_directories(shunt_io SYSTEM PRIVATE "${SHUNT_UTFCPP}" "${SHUNT_RE2_HEADERS}")
# A newer RE2's archive needs these parts of Abseil.
target_link_libraries(shunt_io PRIVATE "${SHUNT_RE2}" absl::flat_hash_map absl::synchronization
                      $<TARGET_NAME_IF_EXISTS:absl::log_internal_check_op>)

# Each of the pages' files becomes a string, such as page_css.
file(GLOB assets CONFIGURE_DEPENDS pages/*.css pages/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets})
set(strings "")
foreach(asset IN LISTS assets)
  cmake_path(GET asset FILENAME name)
  string(MAKE_C_IDENTIFIER "${name}" name)
  file(READ "${asset}" text)
  string(APPEND strings "constexpr const char* ${name} = R\"asset(${text})asset\";\n")
endforeach()
file(CONFIGURE OUTPUT page_assets.inc CONTENT "@strings@" @ONLY)
target_include_directories(shunt_io PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

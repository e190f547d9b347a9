# CPack runs this on the staged files of each package, before it packs them.
set(root "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}")
set(docs "${root}/${CPACK_SHUNT_DOCDIR}")

# The notices are those of the very packages that the program was built from.
function(add_notice library package)
  set(notice "/usr/share/doc/${package}/copyright")
  if(NOT EXISTS "${notice}")
    message(FATAL_ERROR "${notice} is missing. Packages are made on Debian or Ubuntu, from their "
                        "libraries, so that they can carry those libraries' notices.")
  endif()
  file(READ "${notice}" text)
  file(APPEND "${docs}/NOTICES" "\n======== ${library}\n\n${text}")
endfunction()

function(gzip file)
  execute_process(COMMAND gzip -9n "${file}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(WRITE "${docs}/NOTICES" "\
shunt contains the libraries below, unchanged. Their sources are in the system's source packages of the
same names. It also contains Boost.Math, under the Boost Software License 1.0 (boost.org/LICENSE_1_0.txt).
")
add_notice(Abseil libabsl-dev)
add_notice(CLI11 libcli11-dev)
add_notice(fmt libfmt-dev)
add_notice(nlohmann/json nlohmann-json3-dev)
add_notice(oneTBB libtbb-dev)
add_notice(RE2 libre2-dev)
add_notice(spdlog libspdlog-dev)
add_notice(toml11 libtoml11-dev)
add_notice(UTF8-CPP libutfcpp-dev)

if(CPACK_GENERATOR STREQUAL DEB)
  string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
  file(WRITE "${docs}/changelog" "shunt (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
       "  * Built from the sources of this version.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${now}\n")
  file(GLOB man_page "${root}/share/man/man1/shunt.1")
  foreach(file IN LISTS man_page ITEMS "${docs}/changelog")
    gzip("${file}")
  endforeach()
  file(CHMOD_RECURSE "${root}/share" FILE_PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
  return()
endif()

# An archive can count on nothing but the C and C++ runtimes, not even the licences' texts.
file(COPY /usr/share/common-licenses/Apache-2.0 DESTINATION "${docs}/common-licenses")
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${root}/bin/shunt" RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^(ld-linux|lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so)")
file(MAKE_DIRECTORY "${root}/lib/shunt")
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(COPY_FILE "${library}" "${root}/lib/shunt/${name}")
endforeach()

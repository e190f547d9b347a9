include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS shunt)
# The program must find libraries that are not the system's: the archive's own, or conda-forge's.
set_target_properties(shunt PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/shunt"
                      INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS shunt_public_shunt shunt_public_search shunt_strategies shunt_piecemover
                shunt_straightline shunt_search
        EXPORT shunt INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY engine/search DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/shunt"
        FILES_MATCHING PATTERN *.h PATTERN handover.h EXCLUDE)
install(DIRECTORY "${shunt_single_headers}" DESTINATION "${CMAKE_INSTALL_DATADIR}/shunt/single")
install(FILES engine/search.h "${shunt_contest_header}" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/shunt")

set(package "${CMAKE_INSTALL_LIBDIR}/cmake/shunt")
install(EXPORT shunt NAMESPACE shunt:: FILE shunt-targets.cmake DESTINATION "${package}")
write_basic_package_version_file(shunt-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES tools/packaging/shunt-config.cmake "${PROJECT_BINARY_DIR}/shunt-config-version.cmake"
        DESTINATION "${package}")

set(data "${CMAKE_INSTALL_DATADIR}")
# They are written by a program that is built here, so a cross build needs an emulator for them.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  set(manual "${PROJECT_BINARY_DIR}/manual")
  set(man_template "${PROJECT_SOURCE_DIR}/tools/packaging/shunt.1.in")
  add_custom_command(OUTPUT "${manual}/shunt.1" "${manual}/shunt.bash" "${manual}/_shunt" VERBATIM
    COMMAND shunt_manual "${man_template}" "${manual}" DEPENDS shunt_manual "${man_template}")
  add_custom_target(shunt_man_page ALL DEPENDS "${manual}/shunt.1")
  install(FILES "${manual}/shunt.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES "${manual}/shunt.bash" DESTINATION "${data}/bash-completion/completions"
          RENAME shunt)
  # Debian's zsh looks in the first under /usr, and every zsh in the second elsewhere.
  install(FILES "${manual}/_shunt" DESTINATION "${data}/zsh/vendor-completions")
  install(FILES "${manual}/_shunt" DESTINATION "${data}/zsh/site-functions")
endif()
install(FILES README.md DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_FILE_NAME "shunt-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PRE_BUILD_SCRIPTS "${PROJECT_SOURCE_DIR}/tools/packaging/finish.cmake")
set(CPACK_SHUNT_DOCDIR "${CMAKE_INSTALL_DOCDIR}")
set(CPACK_PACKAGE_DESCRIPTION "\
shunt solves the puzzles Straight Line and PieceMover. It also compares and
tunes solvers for any problem, and lends its beam search, IDA* and annealer
to other problems as a C++20 library.")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The shunt developers <shunt@maintainer.invalid>" CACHE STRING
    "The name and address of whoever publishes the package")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only programs that use the library need these.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libabsl-dev, libtbb-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS slurm-client)
include(CPack)

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS shunt)
# The program must find libraries that are not the system's, such as conda-forge's.
set_target_properties(shunt PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS shunt_public_shunt shunt_public_search shunt_strategies shunt_piecemover
                shunt_straightline shunt_search
        EXPORT shunt INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY engine/search DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/shunt"
        FILES_MATCHING PATTERN *.h REGEX "/(handover|outcome|status_macros)\\.h$" EXCLUDE)
install(FILES "${shunt_single_header}" DESTINATION "${CMAKE_INSTALL_DATADIR}/shunt/single/shunt")
install(FILES engine/search.h "${shunt_contest_header}" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/shunt")

set(package "${CMAKE_INSTALL_LIBDIR}/cmake/shunt")
install(EXPORT shunt NAMESPACE shunt:: FILE shunt-targets.cmake DESTINATION "${package}")
write_basic_package_version_file(shunt-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES tools/packaging/shunt-config.cmake "${PROJECT_BINARY_DIR}/shunt-config-version.cmake"
        DESTINATION "${package}")

set(data "${CMAKE_INSTALL_DATADIR}")
install(FILES tools/packaging/shunt.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES tools/packaging/shunt.bash DESTINATION "${data}/bash-completion/completions"
        RENAME shunt)
# Debian's zsh looks in the first under /usr, and every zsh in the second elsewhere.
install(FILES tools/packaging/_shunt DESTINATION "${data}/zsh/vendor-completions")
install(FILES tools/packaging/_shunt DESTINATION "${data}/zsh/site-functions")
install(FILES README.md DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The shunt developers" CACHE STRING "The package's maintainer")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only programs that use the library need these.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libabsl-dev, libtbb-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS slurm-client)
include(CPack)

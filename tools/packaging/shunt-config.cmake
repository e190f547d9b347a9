include(CMakeFindDependencyMacro)
find_package(absl QUIET)  # Only shunt::shunt needs it.
find_dependency(TBB)
include("${CMAKE_CURRENT_LIST_DIR}/shunt-targets.cmake")

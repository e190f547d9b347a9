find_package(absl REQUIRED)
find_package(TBB REQUIRED)
find_package(spdlog REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
# Debian's libboost-math-dev and conda-forge's headers do not both come with a CMake package.
find_path(SHUNT_BOOST boost/math/distributions/students_t.hpp REQUIRED)
# The archive comes first, since each shared library slows the start.
find_library(SHUNT_UCHARDET NAMES libuchardet.a uchardet REQUIRED)
find_path(SHUNT_UCHARDET_HEADER uchardet.h PATH_SUFFIXES uchardet REQUIRED)

# Loading Abseil's many shared libraries would double the time of a whole solve. Debian's CMake
# package offers only those, but its archives lie beside them.
function(shunt_prefer_static_abseil)
  get_directory_property(targets IMPORTED_TARGETS)
  list(FILTER targets INCLUDE REGEX "^absl::")
  foreach(target IN LISTS targets)
    get_target_property(configurations ${target} IMPORTED_CONFIGURATIONS)
    foreach(configuration IN LISTS configurations)
      get_target_property(shared ${target} IMPORTED_LOCATION_${configuration})
      string(REGEX REPLACE "\\.so[.0-9]*$" ".a" archive "${shared}")
      if(shared AND EXISTS "${archive}")
        set_target_properties(${target} PROPERTIES IMPORTED_LOCATION_${configuration} "${archive}")
      endif()
    endforeach()
  endforeach()
endfunction()

if(SHUNT_STATIC_ABSEIL AND PROJECT_IS_TOP_LEVEL)
  shunt_prefer_static_abseil()
endif()

# A project that includes this one needs only the packages of the parts that it links: oneTBB for
# shunt::search, and Abseil too for shunt::shunt.
find_package(TBB REQUIRED)
set(shunt_need "")
set(shunt_quiet QUIET)
if(PROJECT_IS_TOP_LEVEL OR SHUNT_INSTALL)
  set(shunt_need REQUIRED)
  set(shunt_quiet "")
endif()
foreach(package absl spdlog CLI11 nlohmann_json)
  find_package(${package} ${shunt_quiet} ${shunt_need})
endforeach()
# Debian's libboost-math-dev and conda-forge's headers do not both come with a CMake package.
find_path(SHUNT_BOOST boost/math/distributions/students_t.hpp ${shunt_need})
# Nor does Ubuntu 22.04's toml11.
find_path(SHUNT_TOML toml.hpp ${shunt_need})
find_path(SHUNT_UTFCPP utf8.h PATH_SUFFIXES utf8cpp ${shunt_need})
# Nor does Debian's RE2. Its archive is preferred, since each shared library slows the start.
find_path(SHUNT_RE2_HEADERS re2/re2.h ${shunt_need})
find_library(SHUNT_RE2 NAMES libre2.a re2 NAMES_PER_DIR ${shunt_need})
if(absl_FOUND AND spdlog_FOUND AND CLI11_FOUND AND nlohmann_json_FOUND
   AND SHUNT_BOOST AND SHUNT_TOML AND SHUNT_UTFCPP AND SHUNT_RE2)
  set(shunt_has_program ON)
endif()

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

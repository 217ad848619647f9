# Finds what the library is built on, and names every missing package at once.

set(missing "")
macro(gudhi_ext_need package conda debian)
  find_package(${package} QUIET ${ARGN})
  if(NOT ${package}_FOUND)
    string(APPEND missing "\n  ${package}: install ${conda} from conda-forge, or ${debian} from Debian")
  endif()
endmacro()

set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE TRUE)
set(CGAL_DATA_DIR "")
set(CMAKE_POLICY_DEFAULT_CMP0167 NEW) # CGAL then finds Boost through Boost's own package.
gudhi_ext_need(Boost libboost-devel libboost-dev CONFIG)
gudhi_ext_need(Eigen3 eigen libeigen3-dev CONFIG) # A version would make Eigen 5 refuse.
gudhi_ext_need(hwy libhwy libhwy-dev CONFIG)
gudhi_ext_need(nlohmann_json nlohmann_json nlohmann-json3-dev CONFIG)
gudhi_ext_need(Libzip libzip libzip-dev MODULE)
gudhi_ext_need(CGAL cgal-cpp libcgal-dev CONFIG)
if(missing)
  message(FATAL_ERROR "gudhi-ext needs these packages, which were not found:${missing}\n"
                      "If they are installed, add their prefix to CMAKE_PREFIX_PATH.")
endif()
find_package(Threads REQUIRED)
find_package(GUDHI MODULE REQUIRED)

# Defines GUDHI::headers, since GUDHI's own CMake package exports no target.
#
# GUDHI_ROOT may name an installation prefix or a source checkout. The installed package sets GUDHI_EXT_BUILT_WITH to the
# headers that it was built with. Where no recent enough GUDHI is found, GUDHI_EXT_FETCH_GUDHI fetches release 3.11.0.

# Older releases, such as Debian 12's, lack this function.
function(gudhi_is_recent result folder)
  file(STRINGS ${folder}/gudhi/GIC.h lines REGEX "set_cover_from_range")
  if(NOT lines)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

find_path(GUDHI_INCLUDE_DIR gudhi/GIC.h HINTS ${GUDHI_EXT_BUILT_WITH} PATH_SUFFIXES src/Nerve_GIC/include
          VALIDATOR gudhi_is_recent)

if(NOT GUDHI_INCLUDE_DIR AND GUDHI_EXT_FETCH_GUDHI)
  message(STATUS "Fetching GUDHI 3.11.0. To avoid that, install gudhi from conda-forge or set GUDHI_ROOT.")
  set(archive ${CMAKE_BINARY_DIR}/gudhi.tar.gz)
  set(commit 84974f4ebb9e7c29cfc02b35edb8a9bd5ff4a55e)
  file(DOWNLOAD https://github.com/GUDHI/gudhi-devel/archive/${commit}.tar.gz ${archive}
       STATUS status TLS_VERIFY ON INACTIVITY_TIMEOUT 60)
  if(status MATCHES "^0;")
    file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${CMAKE_BINARY_DIR} PATTERNS "*/src/*/include/*")
    set(GUDHI_INCLUDE_DIR ${CMAKE_BINARY_DIR}/gudhi-devel-${commit}/src/Nerve_GIC/include CACHE PATH "" FORCE)
  endif()
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(GUDHI REQUIRED_VARS GUDHI_INCLUDE_DIR REASON_FAILURE_MESSAGE
  "Install gudhi>=3.11 from conda-forge, or set GUDHI_ROOT to its prefix or source checkout. PyPI's wheel has no headers.")

if(GUDHI_FOUND AND NOT TARGET GUDHI::headers)
  set(folders ${GUDHI_INCLUDE_DIR})
  if(GUDHI_INCLUDE_DIR MATCHES "^(.*)/Nerve_GIC/include$")
    file(GLOB folders ${CMAKE_MATCH_1}/*/include)
  endif()
  add_library(GUDHI::headers INTERFACE IMPORTED)
  target_include_directories(GUDHI::headers INTERFACE ${folders})
endif()

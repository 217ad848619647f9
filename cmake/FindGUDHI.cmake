# Defines GUDHI::headers, since GUDHI's own CMake package exports no target.
#
# GUDHI_ROOT may name an installation prefix or a source checkout. The installed package sets GUDHI_EXT_BUILT_WITH to the
# headers that it was built with. Where no recent enough GUDHI is found, GUDHI_EXT_FETCH_GUDHI fetches release 3.11.0.

# GUDHI's headers name no version, but ripser.h came with 3.11. Debian 12's are older.
function(gudhi_is_recent result folder)
  if(NOT EXISTS ${folder}/gudhi/ripser.h AND NOT EXISTS ${folder}/../../Ripser/include/gudhi/ripser.h)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

# Headers that the user has named are not passed over for others.
set(gudhi_layouts include src/Nerve_GIC/include)
find_path(GUDHI_INCLUDE_DIR gudhi/GIC.h PATHS ${GUDHI_ROOT} ENV GUDHI_ROOT PATH_SUFFIXES ${gudhi_layouts} NO_DEFAULT_PATH)
find_path(GUDHI_INCLUDE_DIR gudhi/GIC.h HINTS ${GUDHI_EXT_BUILT_WITH} PATH_SUFFIXES ${gudhi_layouts}
          VALIDATOR gudhi_is_recent)
if(GUDHI_INCLUDE_DIR)
  set(gudhi_is_usable TRUE)
  gudhi_is_recent(gudhi_is_usable ${GUDHI_INCLUDE_DIR})
  if(NOT gudhi_is_usable)
    set(gudhi_too_old ${GUDHI_INCLUDE_DIR})
    unset(GUDHI_INCLUDE_DIR CACHE)
    message(FATAL_ERROR " GUDHI 3.11 or later is needed, but these headers are older: ${gudhi_too_old}")
  endif()
endif()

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
  "\n GUDHI 3.11 or later is needed.
 Install gudhi from conda-forge, or set GUDHI_ROOT to its prefix or source checkout. PyPI's wheel has no headers.")

if(GUDHI_FOUND AND NOT TARGET GUDHI::headers)
  set(folders ${GUDHI_INCLUDE_DIR})
  if(GUDHI_INCLUDE_DIR MATCHES "^(.*)/Nerve_GIC/include$")
    file(GLOB folders ${CMAKE_MATCH_1}/*/include)
  endif()
  add_library(GUDHI::headers INTERFACE IMPORTED)
  target_include_directories(GUDHI::headers INTERFACE ${folders})
endif()

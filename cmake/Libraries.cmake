# How the three libraries are declared and installed. They are the component cpp, which a wheel leaves out.

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME cpp)

# Parsing headers takes most of a build, so the files of a folder are compiled as one. Those that Highway includes again
# for each SIMD target must stand alone.
function(gudhi_ext_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    file(REAL_PATH ${source} path)
    file(STRINGS ${path} is_by_simd_target REGEX "hwy/foreach_target.h")
    if(NOT is_by_simd_target)
      cmake_path(GET path PARENT_PATH folder)
      cmake_path(GET folder FILENAME group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

function(gudhi_ext_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;LINKS")
  set(target gudhi_ext_${name})
  list(TRANSFORM arg_SOURCES PREPEND src/)
  add_library(${target} STATIC ${arg_SOURCES})
  add_library(gudhi_ext::${name} ALIAS ${target})
  gudhi_ext_compile_by_folder(${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(${target} PUBLIC cxx_std_23)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${target} PRIVATE ${arg_LINKS})
  # What it USES is header-only, so programs that link to it need not find that.
  foreach(headers IN LISTS arg_USES)
    target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:${headers}>)
  endforeach()
  install(TARGETS ${target} EXPORT gudhi_ext_targets)
  install(DIRECTORY include/ TYPE INCLUDE)
endfunction()

# CGAL asks for compiler flags that slow other code down, so the source files that need it are compiled apart.
function(gudhi_ext_add_cgal_sources target)
  list(TRANSFORM ARGN PREPEND src/)
  add_library(${target}_cgal OBJECT ${ARGN})
  gudhi_ext_compile_by_folder(${target}_cgal)
  target_include_directories(${target}_cgal PRIVATE ${PROJECT_SOURCE_DIR} include)
  target_link_libraries(${target}_cgal PRIVATE gudhi_ext::common CGAL::CGAL Eigen3::Eigen GUDHI::headers)
  # GCC sees false overflows in CGAL's fixed-size arrays, and unset members in its kd-tree.
  target_compile_options(${target}_cgal PRIVATE
    $<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds -Wno-stringop-overflow -Wno-maybe-uninitialized>)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_cgal>)
  target_link_libraries(${target} INTERFACE $<LINK_ONLY:CGAL::CGAL>)
endfunction()

function(gudhi_ext_install_package)
  set(folder ${CMAKE_INSTALL_LIBDIR}/cmake/gudhi_ext)
  include(CMakePackageConfigHelpers)
  write_basic_package_version_file(gudhi_extConfigVersion.cmake COMPATIBILITY SameMajorVersion)
  install(EXPORT gudhi_ext_targets NAMESPACE gudhi_ext:: DESTINATION ${folder})
  set(gudhi_hint ${GUDHI_INCLUDE_DIR})
  # Headers that were fetched would go with the build folder, so they are installed too.
  cmake_path(IS_PREFIX CMAKE_BINARY_DIR ${GUDHI_INCLUDE_DIR} NORMALIZE was_fetched)
  if(was_fetched)
    get_target_property(parts GUDHI::headers INTERFACE_INCLUDE_DIRECTORIES)
    list(TRANSFORM parts APPEND /)
    install(DIRECTORY ${parts} DESTINATION ${folder}/fetched)
    set(gudhi_hint [[${CMAKE_CURRENT_LIST_DIR}/fetched]])
  endif()
  configure_file(cmake/gudhi_extConfig.cmake.in gudhi_extConfig.cmake @ONLY)
  install(FILES cmake/FindGUDHI.cmake cmake/FindLibzip.cmake ${PROJECT_BINARY_DIR}/gudhi_extConfig.cmake
                ${PROJECT_BINARY_DIR}/gudhi_extConfigVersion.cmake DESTINATION ${folder})
endfunction()

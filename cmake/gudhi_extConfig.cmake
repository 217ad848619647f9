# Defines gudhi_ext::representations and gudhi_ext::mapper.

include(CMakeFindDependencyMacro)
set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE TRUE)
find_dependency(CGAL CONFIG)
find_dependency(hwy CONFIG)
find_dependency(TBB CONFIG)
list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
find_dependency(Libzip MODULE)
list(POP_BACK CMAKE_MODULE_PATH)

include(${CMAKE_CURRENT_LIST_DIR}/gudhi_ext_targets.cmake)

# A project that uses the installed C++ package, beside GUDHI's own headers.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

find_package(gudhi_ext REQUIRED)
find_path(GUDHI_INCLUDE_DIR gudhi/Simplex_tree.h REQUIRED)

add_executable(consumer main.cpp with_gudhi.cpp)
target_include_directories(consumer SYSTEM PRIVATE ${GUDHI_INCLUDE_DIR})
target_link_libraries(consumer PRIVATE gudhi_ext::representations gudhi_ext::mapper)

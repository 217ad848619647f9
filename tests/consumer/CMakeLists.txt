# A project that uses the installed C++ package, beside GUDHI's own headers.
cmake_minimum_required(VERSION 4.4)
project(consumer LANGUAGES CXX)

find_package(gudhi_ext REQUIRED)

add_executable(consumer main.cpp with_gudhi.cpp)
target_link_libraries(consumer PRIVATE gudhi_ext::representations gudhi_ext::mapper)

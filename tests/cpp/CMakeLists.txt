find_package(doctest CONFIG REQUIRED)

file(GLOB_RECURSE tests CONFIGURE_DEPENDS test_*.cpp)
add_executable(unit_tests main.cpp ${tests})
gudhi_ext_compile_by_folder(unit_tests)
target_include_directories(unit_tests PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(unit_tests PRIVATE MODELS_FOLDER="${PROJECT_SOURCE_DIR}/tests/models")
# Under Clang, doctest would name tests by their lines, which clash between the files of a folder.
target_compile_definitions(unit_tests PRIVATE DOCTEST_COUNTER=__COUNTER__)
target_link_libraries(unit_tests PRIVATE gudhi_ext::representations gudhi_ext::mapper doctest::doctest hwy::hwy)
add_test(NAME unit_tests COMMAND unit_tests)

# Each example must print what the file beside it says.
foreach(example representations/example/atol_on_graphs representations/example/atol_on_rips
                representations/example/diagram_atol_on_images representations/example/explain_a_graph
                mapper/example/mapper_of_a_circle mapper/example/question_a_mapper_graph
                mapper/example/spine_on_rings)
  cmake_path(GET example FILENAME name)
  add_executable(${name} ${PROJECT_SOURCE_DIR}/${example}.cpp)
  target_link_libraries(${name} PRIVATE gudhi_ext::representations gudhi_ext::mapper)
  add_test(NAME ${name} COMMAND sh -c "$<TARGET_FILE:${name}> | diff - '${PROJECT_SOURCE_DIR}/${example}.out'")
endforeach()

# The Python tests run these, on the models that they save.
add_executable(classify_from_files ${PROJECT_SOURCE_DIR}/representations/example/classify_from_files.cpp)
target_link_libraries(classify_from_files PRIVATE gudhi_ext::representations gudhi_ext::mapper)
add_executable(predict_from_file ${PROJECT_SOURCE_DIR}/mapper/example/predict_from_file.cpp)
target_link_libraries(predict_from_file PRIVATE gudhi_ext::mapper)

add_executable(time_cpp ${PROJECT_SOURCE_DIR}/benchmarks/time_cpp.cpp ${PROJECT_SOURCE_DIR}/benchmarks/peak_rate.cpp)
target_include_directories(time_cpp PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(time_cpp PRIVATE gudhi_ext::representations gudhi_ext::mapper hwy::hwy nlohmann_json::nlohmann_json)

# Built here only so that they stay compilable and linted.
add_library(other_programs OBJECT ../fuzz/data_sets.cpp ../fuzz/models.cpp ../consumer/main.cpp ../consumer/with_gudhi.cpp)
target_link_libraries(other_programs PRIVATE gudhi_ext::representations gudhi_ext::mapper)
set_target_properties(other_programs PROPERTIES EXCLUDE_FROM_ALL ON)

if(GUDHI_EXT_FUZZER)
  foreach(name data_sets models)
    add_executable(fuzz_${name} ../fuzz/${name}.cpp)
    target_link_libraries(fuzz_${name} PRIVATE gudhi_ext::representations gudhi_ext::mapper -fsanitize=fuzzer)
  endforeach()
endif()

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

pybind11_add_module(_core NO_EXTRAS module.cpp measures.cpp
  storage.cpp atol.cpp atol_fitting.cpp graph.cpp heat.cpp persistence.cpp graph_features.cpp datasets.cpp
  diagram_features.cpp clustering.cpp complex.cpp questions.cpp spine.cpp)
gudhi_ext_compile_by_folder(_core)
target_include_directories(_core PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(_core PRIVATE gudhi_ext::representations gudhi_ext::mapper)
install(TARGETS _core DESTINATION gudhi_ext COMPONENT python)

gudhi_ext_add_library(representations
  SOURCES atol.cpp atol_json.cpp calibration.cpp chebyshev.cpp cone_pairing.cpp contrast.cpp file_tree.cpp graph.cpp
          graph_atol.cpp vertex_measures.cpp
          graph_persistence.cpp heat_diffusion.cpp heat_kernel.cpp heat_spectrum.cpp line_reader.cpp orbits.cpp
          shrink.cpp tu_reader.cpp twin_quotient.cpp
  USES Boost::headers Eigen3::Eigen GUDHI::headers nlohmann_json::nlohmann_json
  LINKS hwy::hwy Libzip::zip)
target_link_libraries(gudhi_ext_representations PUBLIC gudhi_ext::common)
gudhi_ext_add_cgal_source(gudhi_ext_representations alpha_persistence.cpp)

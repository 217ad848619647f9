gudhi_ext_add_library(representations
  SOURCES atol/atol.cpp atol/atol_fitting.cpp atol/atol_json.cpp atol/calibration.cpp atol/checked_measure.cpp
          atol/contrast.cpp atol/diameter.cpp atol/option_checks.cpp atol/spacing.cpp
          datasets/file_tree.cpp datasets/line_reader.cpp datasets/orbits.cpp datasets/tu_reader.cpp
          diagram_features/diagram_atol.cpp diagram_features/diagram_reader.cpp diagram_features/placement.cpp
          graph/batch.cpp graph/edge_data.cpp graph/graph.cpp graph/labels.cpp
          graph_features/explanation.cpp graph_features/graph_atol.cpp graph_features/graph_atol_json.cpp
          graph_features/graph_counts.cpp graph_features/patterns.cpp graph_features/vertex_cells.cpp
          graph_features/vertex_fitting.cpp graph_features/vertex_measures.cpp
          heat/chebyshev.cpp heat/dense_series.cpp heat/elimination.cpp heat/heat_diffusion.cpp heat/heat_kernel.cpp
          heat/resolvents.cpp heat/symmetric_product.cpp heat/twin_quotient.cpp
          persistence/branches.cpp persistence/cone_pairing.cpp persistence/graph_persistence.cpp
          persistence/image_persistence.cpp persistence/rings.cpp persistence/shrink.cpp persistence/spanning_forest.cpp
  USES Boost::headers Eigen3::Eigen GUDHI::headers nlohmann_json::nlohmann_json
  LINKS hwy::hwy Libzip::zip)
target_link_libraries(gudhi_ext_representations PUBLIC gudhi_ext::common)
gudhi_ext_add_cgal_sources(gudhi_ext_representations persistence/alpha_persistence.cpp)

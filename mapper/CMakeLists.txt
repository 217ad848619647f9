set(spine annealing.cpp budget_curve.cpp class_graph.cpp classifier.cpp embedding.cpp fitting.cpp growth.cpp
          matching.cpp metric_learning.cpp model_json.cpp paper_recipe.cpp probabilities.cpp pruning.cpp quotas.cpp screening.cpp skeleton.cpp stakes.cpp
          standard_recipe.cpp training.cpp training_set.cpp)
list(TRANSFORM spine PREPEND spine/)

gudhi_ext_add_library(mapper
  SOURCES cover.cpp density_clusters.cpp lens.cpp mapper.cpp nodes.cpp reachability_tree.cpp ${spine}
  USES Boost::headers Eigen3::Eigen GUDHI::headers nlohmann_json::nlohmann_json)
target_link_libraries(gudhi_ext_mapper PUBLIC gudhi_ext::common)
# gudhi/GIC.h includes CGAL wherever it finds it.
gudhi_ext_add_cgal_source(gudhi_ext_mapper nerve.cpp)

gudhi_ext_add_library(mapper
  SOURCES clustering/density_clusters.cpp clustering/graph_clusters.cpp clustering/reachability_tree.cpp
          complex/bridges.cpp complex/complex_json.cpp complex/cover.cpp complex/cracks.cpp complex/lanczos.cpp
          complex/lens.cpp complex/lens_values.cpp complex/mapper.cpp complex/metric_lenses.cpp complex/nodes.cpp
          complex/patch_clustering.cpp complex/resolution.cpp complex/spectral_lens.cpp complex/stages.cpp
          questions/confidence.cpp questions/contrasts.cpp questions/features.cpp questions/holes.cpp
          questions/locator.cpp
          spine/budget_curve.cpp spine/classifier.cpp spine/model_json.cpp
          spine/model/class_graph.cpp spine/model/distinct_rows.cpp spine/model/embedding.cpp
          spine/model/explanation.cpp spine/model/fitting_space.cpp spine/model/labelled_table.cpp
          spine/model/matching.cpp spine/model/model_checks.cpp spine/model/probabilities.cpp spine/model/quotas.cpp
          spine/model/training_set.cpp
          spine/phases/annealing.cpp spine/phases/centred_rows.cpp spine/phases/class_nerve.cpp
          spine/phases/class_shape.cpp spine/phases/column_levels.cpp spine/phases/column_survey.cpp
          spine/phases/crossings.cpp spine/phases/directions.cpp spine/phases/discriminant.cpp spine/phases/fitting.cpp
          spine/phases/growth.cpp spine/phases/jitter.cpp spine/phases/metric_learning.cpp
          spine/phases/persistent_loops.cpp spine/phases/pruning.cpp spine/phases/removal_costs.cpp
          spine/phases/resizing.cpp spine/phases/screening.cpp spine/phases/skeleton.cpp spine/phases/units.cpp
          spine/phases/validation_rows.cpp
          spine/recipes/paper_recipe.cpp spine/recipes/standard_budget.cpp spine/recipes/standard_map.cpp
          spine/recipes/standard_pace.cpp spine/recipes/standard_recipe.cpp spine/recipes/standard_space.cpp
          spine/recipes/standard_start.cpp spine/recipes/training.cpp
  USES Boost::headers Eigen3::Eigen GUDHI::headers nlohmann_json::nlohmann_json)
target_link_libraries(gudhi_ext_mapper PUBLIC gudhi_ext::common)
# The bottleneck distance needs CGAL, and gudhi/GIC.h includes it wherever it finds it.
gudhi_ext_add_cgal_sources(gudhi_ext_mapper complex/nerve.cpp complex/nerve_persistence.cpp)

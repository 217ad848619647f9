gudhi_ext_add_library(common
  SOURCES containers/narrowed_table.cpp containers/pool.cpp containers/table_rows.cpp
          kmeans/coreset.cpp kmeans/kmeans.cpp kmeans/lloyd.cpp kmeans/sketch.cpp
          neighbours/cell_search.cpp neighbours/cloud_space.cpp neighbours/dense_space.cpp neighbours/metric_space.cpp
          neighbours/neighbour_graph.cpp neighbours/precomputed_space.cpp neighbours/resampled_space.cpp
          neighbours/sparse_space.cpp neighbours/sphere.cpp
          numeric/orthonormal.cpp numeric/product.cpp
          runtime/huge_pages.cpp runtime/job.cpp runtime/team.cpp
          search/bound_kernels.cpp search/cell_set.cpp search/kd_tree.cpp search/nearest.cpp search/neighbour_lists.cpp
          search/packet.cpp
          storage/model_file.cpp storage/model_json.cpp
  USES Boost::headers Eigen3::Eigen nlohmann_json::nlohmann_json
  LINKS hwy::hwy Threads::Threads)
# Whoever uses this library uses GUDHI too, whose headers include those of Boost and Eigen.
target_link_libraries(gudhi_ext_common INTERFACE $<TARGET_NAME_IF_EXISTS:GUDHI::headers> Boost::headers Eigen3::Eigen)

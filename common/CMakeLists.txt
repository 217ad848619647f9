gudhi_ext_add_library(common
  SOURCES bound_kernels.cpp cell_set.cpp diameter.cpp job.cpp kd_tree.cpp kmeans.cpp lloyd.cpp model_file.cpp model_json.cpp
          packet.cpp pool.cpp product.cpp
  USES Boost::headers nlohmann_json::nlohmann_json
  LINKS hwy::hwy TBB::tbb)

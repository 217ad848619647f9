// The nodes of a cover, by each kind of clustering that Mapper's options can ask for.
#pragma once

#include <gudhi_ext/mapper.h>

#include "common/src/neighbours/surveyed_cloud.h"
#include "mapper/src/complex/cover.h"

namespace Gudhi::ext {

inline bool has_own_clusterer(const Mapper_options& options) { return options.clusterer || options.row_clusterer; }
inline bool uses_neighbour_graph(const Mapper_options& options) {
  return !has_own_clusterer(options) && options.clustering == Clustering::neighbours;
}

std::vector<Mapper_node> find_nodes(Surveyed_cloud& cloud, std::vector<Patch> patches, const Mapper_options& options,
                                    Job& job);

}  // namespace Gudhi::ext

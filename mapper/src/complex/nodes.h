#pragma once

#include <gudhi_ext/mapper.h>

#include "common/src/neighbours/metric_space.h"
#include "mapper/src/complex/cover.h"

namespace Gudhi::ext {

// Returns a label for each row of a patch, negative for noise.
using Patch_clusterer = std::function<std::vector<int>(const Patch&)>;

struct Node_options {
  bool attach_noise;
  bool in_parallel;
  // Sets a node's centre from its rows, attached noise aside, if given.
  std::function<std::vector<double>(std::span<const Index>)> center_of{};
};

// A node for each cluster, by patch and then by label.
std::vector<Mapper_node> cluster_patches(const Metric_space& space, std::span<const Patch> patches,
                                         const Patch_clusterer& clusterer, const Node_options& options, Job& job);

}  // namespace Gudhi::ext

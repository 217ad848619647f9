#pragma once

#include <gudhi_ext/mapper.h>

#include "mapper/src/complex/cover.h"

namespace Gudhi::ext {

// Gets a patch's number and points, and returns a label for each point, negative for noise.
using Patch_clusterer = std::function<std::vector<int>(std::size_t, Points_view)>;

// A node for each cluster, by patch and then by label.
std::vector<Mapper_node> cluster_patches(Points_view points, std::span<const Patch> patches,
                                         const Patch_clusterer& clusterer, bool attach_noise, bool in_parallel,
                                         Job& job);

}  // namespace Gudhi::ext

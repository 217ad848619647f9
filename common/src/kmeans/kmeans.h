#pragma once

#include "common/src/kmeans/lloyd.h"

namespace Gudhi::ext {

// Adds centres by greedy k-means++ until there are `count`, or every point is one.
void add_seeds(const Pool& pool, std::size_t count, Points& centers, Random& random, Job& job);

// Weighted k-means: `count` centres, or fewer where the pool has fewer distinct points.
Points kmeans(const Pool& pool, std::size_t count, const Lloyd_options& options, Random& random, Job& job);

}  // namespace Gudhi::ext

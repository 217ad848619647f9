#pragma once

#include "common/src/kmeans/lloyd.h"

namespace Gudhi::ext {

inline std::size_t coreset_size(std::size_t centers) { return std::max<std::size_t>(4096, 128 * centers); }

// Adds centres as add_seeds does, from a coreset that holds the outliers of every order, and returns that coreset.
Weighted_points<> seed_on_coreset(const Pool& pool, std::size_t count, Points& centers, Random& random, Job& job);

// Adds centres by greedy k-means++ until there are `count`, or every point is one.
void add_seeds(const Pool& pool, std::size_t count, Points& centers, Random& random, Job& job);

// Weighted k-means: `count` centres, or fewer where the pool has fewer distinct points.
// The least gain counts only for a pool that is larger than a coreset.
Points kmeans(const Pool& pool, std::size_t count, const Lloyd_options& options, Random& random, Job& job);

}  // namespace Gudhi::ext

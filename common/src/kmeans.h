#pragma once

#include <gudhi_ext/cell_sums.h>

#include "common/src/cell_set.h"
#include "common/src/pool.h"

namespace Gudhi::ext {

struct Lloyd_options {
  std::size_t max_iterations = 300;
  // Stop once the squared moves add up to no more than this share of the mean variance per axis.
  double tolerance = 1e-4;
};

// A point equally near two centres goes to the lower number.
std::vector<Index> nearest_centers(const Cell_set& centers, Points_view points);

void add_to_cells(const Cell_set& centers, const Weighted_points<>& piece, Cell_sums& sums);
Cell_sums cell_sums(const Pool& pool, Points_view centers, Job& job);

void run_lloyd(const Pool& pool, Points& centers, const Lloyd_options& options, Job& job);

// Adds centres by greedy k-means++ until there are `count`, or every point is one.
void add_seeds(const Weighted_points<>& candidates, std::size_t count, Points& centers, Random& random, Job& job);

// Points to draw `count` seeds from: a sample that stands for the pool, with `count` distinct points if the pool has.
Weighted_points<> seed_candidates(const Pool& pool, std::size_t count, Random& random, Job& job);

// Weighted k-means: `count` centres, or fewer where the pool has fewer distinct points.
Points kmeans(const Pool& pool, std::size_t count, const Lloyd_options& options, Random& random, Job& job);

}  // namespace Gudhi::ext

#pragma once

#include "common/src/kmeans/lloyd.h"

namespace Gudhi::ext {

// Some centres, and how the points of a pool lie around them.
struct Rough_clustering {
  // One centre, at the mean.
  explicit Rough_clustering(const Moments& moments);
  Rough_clustering(const Pool& pool, Points centers, Job& job);

  Points centers;
  std::vector<double> masses;  // of each cell
  double distortion;
};

// About `size` points, reweighted to stand for the pool in k-means: half are drawn by their share of the distortion,
// and half by their share of their cell (sensitivity sampling; around the mean, the lightweight coreset of Bachem,
// Lucic and Krause). A point that bears 2 / size of the distortion is sure to be among them.
Weighted_points<> coreset_of(const Pool& pool, const Rough_clustering& rough, std::size_t size, Random& random,
                             Job& job);

}  // namespace Gudhi::ext

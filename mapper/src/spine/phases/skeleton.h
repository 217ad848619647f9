#pragma once

#include "common/src/kmeans/lloyd.h"
#include "mapper/src/spine/model/matching.h"

namespace Gudhi::ext::spine {

// The paper's start for one class: HDBSCAN on a cover that follows from the number of points alone.
Class_graph density_skeleton(const Frame& frame, Points_view points, std::vector<double> lens,
                             std::size_t min_cluster_size, Job& job);

struct Skeleton_settings {
  double max_axes;      // the cover has as many intervals as a grid of so many axes has rows
  Lloyd_options lloyd;  // for the clusters of each interval
};

// A Mapper graph with this many vertices, or fewer where points coincide: k-means on a quantile cover.
Class_graph sized_skeleton(const Frame& frame, Points_view points, std::span<const double> lens, std::size_t size,
                           const Skeleton_settings& settings, Random& random, Job& job);

}  // namespace Gudhi::ext::spine

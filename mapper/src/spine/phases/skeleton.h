#pragma once

#include "mapper/src/spine/model/matching.h"

namespace Gudhi::ext::spine {

// The paper's start for one class: HDBSCAN on a cover that follows from the number of points alone.
Class_graph density_skeleton(const Frame& frame, Points_view points, std::vector<double> lens,
                             std::size_t min_cluster_size, Job& job);

}  // namespace Gudhi::ext::spine

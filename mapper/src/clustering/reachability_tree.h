#pragma once

#include <gudhi_ext/matrix.h>

#include "common/src/runtime/job.h"

namespace Gudhi::ext {

struct Tree_edge {
  double squared_weight;
  Index a, b;
};

// A minimum spanning tree for max(core(a), core(b), |a - b|), sorted by weight.
std::vector<Tree_edge> reachability_tree(Points_view points, std::size_t min_samples, Job& job);

}  // namespace Gudhi::ext

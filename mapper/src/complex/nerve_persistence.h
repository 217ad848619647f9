// What GUDHI computes about a nerve: its extended persistence, and the distance between two diagrams.
#pragma once

#include <gudhi_ext/mapper_questions.h>

#include "common/src/runtime/job.h"

namespace Gudhi::ext {

struct Nerve_pair {
  Mapper_feature::Kind kind;
  Index bottom, top;  // nodes
  Index closing = 0;  // a loop's last edge on the way up, by its place in `edges`
};

struct Nerve_persistence {
  std::vector<Nerve_pair> pairs;
  std::vector<std::array<Index, 2>> edges;  // in their order on the way up
};

// `rising` holds the nerve's vertices from the lowest to the highest. Loops that triangles fill are left out.
Nerve_persistence nerve_persistence(const Mapper_complex& complex, std::span<const Index> rising, Job& job);

using Diagram_points = std::vector<std::pair<double, double>>;

// No less than the bottleneck distance, and no more than `slack` above it.
double bottleneck_bound(const Diagram_points& a, const Diagram_points& b, double slack);

}  // namespace Gudhi::ext

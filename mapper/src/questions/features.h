#pragma once

#include "mapper/src/complex/cover.h"
#include "mapper/src/complex/nerve_persistence.h"

namespace Gudhi::ext {

// The components, loops and flares of a complex along the cover of one of its lenses.
class Nerve_features {
 public:
  Nerve_features(const Mapper_complex& complex, const Interval_cover& cover, Job& job);

  Diagram_points diagram(Mapper_feature::Kind kind) const;
  // Each with its nodes, by kind and then with the longest first.
  std::vector<Mapper_feature> list(Job& job) const;

 private:
  std::pair<double, double> ends_of(const Nerve_pair& pair) const;

  std::vector<double> heights_;  // by node
  std::vector<Index> ranks_;
  Nerve_persistence persistence_;
};

}  // namespace Gudhi::ext

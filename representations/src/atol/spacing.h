// How far apart centres are, where points that differ only by round-off are in one place.
#pragma once

#include "common/src/containers/pool.h"

namespace Gudhi::ext {

class Round_off {
 public:
  explicit Round_off(const Pool& pool);

  // The distance within which another of the pool's points is the same as this one.
  double around(Point point) const;

 private:
  double share_;  // of a point's norm
};

struct Spacing {
  double gap = infinity;  // to the nearest centre elsewhere
  Index first_in_place;   // the first centre in the same place, which may be this one
};

std::vector<Spacing> spacing_of(Points_view centers, const Round_off& round_off, Job& job);

}  // namespace Gudhi::ext

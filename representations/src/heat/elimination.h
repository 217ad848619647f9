#pragma once

#include <optional>

#include "common/src/containers/adjacency.h"
#include "common/src/runtime/job.h"
#include "representations/src/heat/twin_quotient.h"

namespace Gudhi::ext {

// Which entries arise when a component's rows are eliminated one by one, in an order that keeps them few.
struct Elimination {
  // None if it would take more than so many updates, or keep more than so many entries.
  static std::optional<Elimination> of(const Component& component, double max_updates, double max_entries, Job& job);

  std::vector<Index> rows;    // in order
  std::vector<Index> places;  // of each row in that order
  Adjacency later;            // for each place, the later ones that it is joined to when its turn comes, sorted
  double updates = 0;         // one for each pair in each of those lists
};

}  // namespace Gudhi::ext

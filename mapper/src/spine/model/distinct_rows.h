#pragma once

#include "common/src/containers/adjacency.h"
#include "common/src/runtime/job.h"
#include "common/src/runtime/random.h"
#include "mapper/src/spine/model/labelled_table.h"

namespace Gudhi::ext::spine {

// A table's equal rows as one point each, of the class that has the most weight there. The points are in the order of
// their hashes, so neither the order of the rows nor whether they are repeated or weighted plays a part.
struct Distinct_rows {
  Distinct_rows(const Labelled_table& given, Random& random, Job& job);

  std::size_t size() const { return rows.size(); }
  // Whether a point is no mere draw from a continuous class: several classes have it, or many rows of a discrete table.
  bool is_shared(Index point) const { return counts[point] > 0; }

  std::vector<Index> rows;  // one at each point
  std::vector<int> labels;
  std::vector<double> weights;  // what the majority saves, against the mean other class; with a mean of 1
  std::vector<double> counts;   // at a shared point, its rows or their sample weight, whichever is more; or else 0
  Adjacency members;            // all the rows at each point
  // A class that is outvoted everywhere gets a point with no members and no weight, to put its graph on.
  std::vector<bool> is_outvoted;
};

}  // namespace Gudhi::ext::spine

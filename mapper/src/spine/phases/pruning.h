#pragma once

#include "mapper/src/spine/phases/removal_costs.h"

namespace Gudhi::ext::spine {

// Class by class, removes the vertex whose removal leaves the lowest risk on the rows, down to the quota.
// Returns the number of forced removals: those that could not keep the Betti numbers.
std::size_t prune(Class_graphs& graphs, std::span<const std::size_t> quotas, const Training_set& data,
                  const std::vector<Index>& rows, Job& job);

}  // namespace Gudhi::ext::spine

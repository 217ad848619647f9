#pragma once

#include <memory>

#include "common/src/neighbours/metric_space.h"

namespace Gudhi::ext {

// Some rows of another space, with repeats. Its neighbours are picked from `lists`, which are the whole space's, as far
// as those reach. Both must outlive it.
std::unique_ptr<Metric_space> resampled_space(const Metric_space& whole, const Neighbour_lists& lists,
                                              std::span<const Index> rows, Job& job);

}  // namespace Gudhi::ext

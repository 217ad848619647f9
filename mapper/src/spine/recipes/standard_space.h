#pragma once

#include "mapper/src/spine/model/distinct_rows.h"
#include "mapper/src/spine/recipes/training.h"

namespace Gudhi::ext::spine {

// The space in which the default recipe starts: the features' units, and for a wide table a subspace.
// `points` are all the distinct rows, shuffled.
Fitting_space starting_space(Training& training, const Distinct_rows& distinct, std::span<const Index> points,
                             const Split& split);

}  // namespace Gudhi::ext::spine

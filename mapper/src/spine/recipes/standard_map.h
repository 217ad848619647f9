#pragma once

#include "mapper/src/spine/phases/fitting.h"
#include "mapper/src/spine/recipes/standard_start.h"

namespace Gudhi::ext::spine {

// Learns the map of the training's space, if one helps, and moves the data's points, which are `points`, by it.
// A pilot of this many vertices does so under these settings. `sample` is of all the rows. Returns its held-out errors.
double learn_map(Training& training, Points& points, const Standard_start& start, const Split& split,
                 std::span<const Index> sample, std::size_t vertices, Fitting_settings settings);

}  // namespace Gudhi::ext::spine

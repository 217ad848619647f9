#pragma once

#include "mapper/src/spine/model/distinct_rows.h"
#include "mapper/src/spine/recipes/training.h"

namespace Gudhi::ext::spine {

// The features' units. `points` are all the distinct rows, shuffled.
Embedding choose_units(Training& training, const Distinct_rows& distinct, std::span<const Index> points);

// The subspace of the training's units that has so many principal directions, or the whole if that is no larger.
Subspace choose_subspace(Training& training, const Distinct_rows& distinct, const Split& split, std::size_t count);

}  // namespace Gudhi::ext::spine

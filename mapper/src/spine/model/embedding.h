#pragma once

#include <gudhi_ext/spine.h>

#include "common/src/runtime/job.h"

namespace Gudhi::ext::spine {

Embedding identity_embedding(std::size_t dimension);
// Centres the points and scales each feature to a deviation of 1; with `alike`, all features by one factor.
Embedding standardising_embedding(Points_view points, bool alike, Job& job);
// The points whose images these are.
Points preimages(const Embedding& embedding, Points_view images);

}  // namespace Gudhi::ext::spine

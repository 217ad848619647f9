#pragma once

#include <gudhi_ext/spine.h>

#include "common/src/runtime/job.h"
#include "mapper/src/spine/model/training_set.h"

namespace Gudhi::ext::spine {

Embedding identity_embedding(std::size_t dimension);
// Centres the points and scales each feature to a deviation of 1; with `alike`, all features by one factor.
Embedding standardising_embedding(Points_view points, bool alike, Job& job);
// Rescales each feature to a deviation of 1 within the classes, by a factor of at most 1 / `floor`. The data's points
// are the images so far.
void standardise_within_classes(Embedding& embedding, const Training_set& data, double floor, Job& job);
// The points whose images these are.
Points preimages(const Embedding& embedding, Points_view images);

}  // namespace Gudhi::ext::spine

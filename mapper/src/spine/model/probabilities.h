#pragma once

#include "mapper/src/spine/model/matching.h"

namespace Gudhi::ext::spine {

// Turns a row of distances to the classes into probabilities, as Spine_model::sharpness describes.
void to_probabilities(std::span<double> row, double sharpness);

// The sharpness at which the mean confidence on these rows equals the accuracy on them.
double calibrate_sharpness(const Class_graphs& graphs, const Training_set& data, std::span<const Index> rows, Job& job);

}  // namespace Gudhi::ext::spine

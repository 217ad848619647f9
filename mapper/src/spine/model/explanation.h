#pragma once

#include "mapper/src/spine/model/matching.h"

namespace Gudhi::ext::spine {

// `graphs` are the images of the model's, and the margin's own class is the point's winner.
Explanation explanation_of(const Spine_model& model, const Class_graphs& graphs, Point point, const Margin& margin);

}  // namespace Gudhi::ext::spine

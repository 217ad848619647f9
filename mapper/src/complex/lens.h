#pragma once

#include <gudhi_ext/matrix.h>

#include "common/src/runtime/job.h"

namespace Gudhi::ext {

// The points less their mean, and with `standardise` divided by each feature's deviation, along their leading right
// singular vector.
std::vector<double> principal_component(Points points, bool standardise, Job& job);

}  // namespace Gudhi::ext

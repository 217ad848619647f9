#pragma once

#include <gudhi_ext/matrix.h>

#include "common/src/runtime/job.h"

namespace Gudhi::ext {

// The standardised points, along their leading right singular vector.
std::vector<double> principal_component(Points points, Job& job);

}  // namespace Gudhi::ext

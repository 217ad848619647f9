#pragma once

#include "common/src/containers/pool.h"

namespace Gudhi::ext {

// The largest distance between two points, exactly.
double diameter_of(const Pool& pool, Job& job);

}  // namespace Gudhi::ext

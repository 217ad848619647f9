#pragma once

#include <gudhi_ext/summary.h>

#include "common/src/containers/pool.h"

namespace Gudhi::ext {

Pool pool_of(const Sketch& sketch);

bool has_infinite_point(const Measure& measure);

// Turns a summary that views its samples into one that owns its data, and thins the sketches that are too large.
Summary detached(Summary summary, Job& job);

}  // namespace Gudhi::ext

#pragma once

#include <gudhi_ext/extended_persistence.h>

#include "common/src/runtime/job.h"
#include "representations/src/persistence/rings.h"

namespace Gudhi::ext {

// extended_persistence, as part of a larger job.
Extended_diagram diagram_of(const Graph& graph, const Rings& rings, std::span<const double> values, Job& job);

}  // namespace Gudhi::ext

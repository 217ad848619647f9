#pragma once

#include <gudhi_ext/vertex_measures.h>

#include "common/src/runtime/job.h"

namespace Gudhi::ext {

// Vertex_measures::transform for one graph, as part of a larger job.
std::vector<Points> measures_of(const Vertex_measures& model, const Graph& graph, Job& job);

}  // namespace Gudhi::ext

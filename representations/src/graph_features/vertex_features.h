#pragma once

#include <gudhi_ext/vertex_measures.h>

#include "representations/src/heat/heat_diffusion.h"

namespace Gudhi::ext {

// The times of the signatures in the measure of structure, which only graphs without labels get.
inline constexpr std::array structure_times{1.0, 10.0};
inline bool has_structure(const Vertex_measures& model) { return model.labels.empty(); }

// Vertex_measures::transform for one graph, as part of a larger job. The signatures serve the measure of structure.
std::vector<Points> measures_of(const Vertex_measures& model, const Graph& graph, const Signatures& signatures,
                                Job& job);

}  // namespace Gudhi::ext

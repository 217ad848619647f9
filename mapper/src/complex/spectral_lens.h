#pragma once

#include "common/src/containers/adjacency.h"
#include "common/src/runtime/job.h"

namespace Gudhi::ext {

// The lowest eigenvectors of a graph's random-walk Laplacian, after the constant one: one a row, each scaled to the
// range of 0 to 1. Every component has its own, since those of the whole graph would only tell the components apart.
Points spectral_coordinates(const Adjacency& graph, std::size_t count, Job& job);

}  // namespace Gudhi::ext

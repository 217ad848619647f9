#pragma once

#include "mapper/src/spine/model/matching.h"

namespace Gudhi::ext::spine {

// Deletes the edges that run through a row of another class, as they do on a lattice or along a single feature. No step
// could move them off it.
void cut_crossing_edges(Class_graphs& graphs, const Training_set& data, std::span<const Index> rows, Job& job);

}  // namespace Gudhi::ext::spine

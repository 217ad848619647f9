#pragma once

#include "common/src/runtime/job.h"
#include "common/src/runtime/random.h"
#include "mapper/src/spine/model/class_graph.h"

namespace Gudhi::ext::spine {

// Draws a graph through its class as a self-organising map does, with a neighbourhood that narrows each epoch.
void anneal(Class_graph& graph, Points_view points, std::span<const Index> rows, Random& random, Job& job);

}  // namespace Gudhi::ext::spine

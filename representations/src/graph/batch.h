#pragma once

#include <gudhi_ext/graph.h>

#include "common/src/runtime/job.h"

namespace Gudhi::ext {

bool any_is_weighted(const Graph_batch& graphs);

// The same graphs, or else copies without their weights.
Graph_batch keeping_weights_if(bool keep, Graph_batch graphs);

// Runs work(i) on every graph: side by side, or one at a time with all the threads where a graph is large.
// Errors name a graph by its place, or by its entry in `numbers` if the batch is a sample.
void for_each_graph(const Graph_batch& graphs, Job& job, std::string_view stage,
                    const std::function<void(std::size_t)>& work, std::span<const Index> numbers = {});

}  // namespace Gudhi::ext

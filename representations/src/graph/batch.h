#pragma once

#include <gudhi_ext/graph.h>

#include "common/src/runtime/job.h"

namespace Gudhi::ext {

// Runs work(i) on every graph: side by side, or one at a time with all the threads where a graph is large.
void for_each_graph(const Graph_batch& graphs, Job& job, std::string_view stage,
                    const std::function<void(std::size_t)>& work);

}  // namespace Gudhi::ext

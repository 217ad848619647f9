#pragma once

#include <gudhi_ext/mapper.h>

#include "common/src/neighbours/neighbour_graph.h"

namespace Gudhi::ext {

// An edge of the neighbour graph can jump over an overlap that no point happens to lie in. Where that would cut the
// nerve or open a loop of it, the node at one end of the edge takes in the other end.
void bridge_empty_overlaps(std::vector<Mapper_node>& nodes, const Metric_space& space, const Neighbour_graph& graph,
                           Job& job);

}  // namespace Gudhi::ext

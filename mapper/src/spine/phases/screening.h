#pragma once

#include "mapper/src/spine/phases/removal_costs.h"

namespace Gudhi::ext::spine {

// Class by class and from the longest edge down, deletes each edge whose deletion lowers the risk on the rows.
void screen_edges(Class_graphs& graphs, const Training_set& data, std::vector<Index> rows, Job& job);

}  // namespace Gudhi::ext::spine

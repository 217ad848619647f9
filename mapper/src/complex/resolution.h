#pragma once

#include "common/src/neighbours/surveyed_cloud.h"

namespace Gudhi::ext {

// The default number of intervals when the neighbour graph clusters. `lenses` has a row for each.
std::size_t resolution_for_graph(Matrix_view<double> lenses, Surveyed_cloud& cloud);

}  // namespace Gudhi::ext

#pragma once

#include "common/src/search/neighbour_lists.h"

namespace Gudhi::ext {

// Near neighbours of many points in many dimensions, where a tree would rule nothing out. The points are cut into
// k-means cells, and each looks through the cells nearest to its own until it has seen `reach` points. So the lists are
// exact where the points lie near a surface or in small groups, and otherwise hold points almost as near.
Neighbour_lists neighbours_by_cells(Points_view points, std::size_t count, std::size_t reach, Job& job);

}  // namespace Gudhi::ext

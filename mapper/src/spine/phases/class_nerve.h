#pragma once

#include "common/src/kmeans/lloyd.h"
#include "mapper/src/spine/model/class_graph.h"

namespace Gudhi::ext::spine {

// Parts of a class, with edges between some of them.
struct Cell_graph {
  Points centers;
  std::vector<double> masses;  // the rows in each
  std::vector<Edge> edges;     // lower end first
};

// The part on these cells, which are in increasing order.
Cell_graph restricted(const Cell_graph& graph, std::span<const Index> cells);

struct Nerve_settings {
  std::size_t max_cells;        // before those that fall apart are split
  std::size_t points_per_cell;  // the fewest, on average
  Lloyd_options lloyd;
};

// Mapper for one class. The cover is by k-means cells, within the intervals of a lens if there is one. The neighbour
// graph splits those into connected nodes, and two nodes meet where it has an edge between them. Its noise is left out.
Cell_graph class_nerve(Points_view points, std::span<const double> lens, const Nerve_settings& settings, Random& random,
                       Job& job);

}  // namespace Gudhi::ext::spine

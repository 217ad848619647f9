#pragma once

#include <gudhi_ext/graph.h>

namespace Gudhi::ext {

struct Graph_edge {
  Index u, v;    // the lower end first
  Index number;  // its place in Graph::edges(), which the edges' labels and attributes follow
  double weight;
};

// Calls visit(edge) for each edge, by number.
template <class Visit>
void for_each_edge(const Graph& graph, const Visit& visit) {
  Index number = 0;
  for (Index u = 0; u < graph.num_vertices(); ++u) {
    const auto neighbours = graph.neighbours(u);
    for (std::size_t i = 0; i < neighbours.size(); ++i) {
      if (u < neighbours[i]) visit(Graph_edge{u, neighbours[i], number++, graph.weight(u, i)});
    }
  }
}

}  // namespace Gudhi::ext

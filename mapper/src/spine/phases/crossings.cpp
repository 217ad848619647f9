#include "mapper/src/spine/phases/crossings.h"

#include <set>

namespace Gudhi::ext::spine {

void cut_crossing_edges(Class_graphs& graphs, const Training_set& data, std::span<const Index> rows, Job& job) {
  constexpr double round_off = 1e-20;  // as a share of the edge's squared length
  // One edge may hide another at the same row.
  for (std::vector<Index> crossed(rows.begin(), rows.end()); !crossed.empty();) {
    const std::vector<Margin> margins = find_margins(graphs, data, crossed, job);
    std::set<std::pair<int, Index>> edges;
    std::vector<Index> places;
    for (Index i = 0; i < margins.size(); ++i) {
      const auto& [foot, label] = margins[i].rival;
      if (!foot.cell.is_edge) continue;
      if (foot.squared_distance > round_off * graphs[label].cells().squared_length(foot.cell.index)) continue;
      edges.emplace(label, foot.cell.index);
      places.push_back(i);
    }
    for (const auto& [label, edge] : edges) graphs[label].remove_edge(edge);
    crossed = take(crossed, places);
  }
  for (Class_graph& graph : graphs) graph.compact();
}

}  // namespace Gudhi::ext::spine

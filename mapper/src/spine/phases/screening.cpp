#include "mapper/src/spine/phases/screening.h"

namespace Gudhi::ext::spine {

void screen_edges(Class_graphs& graphs, const Training_set& data, std::vector<Index> rows, Job& job) {
  Validation_rows validation(graphs, data, std::move(rows), job);
  for (int label = 0; label < std::ssize(graphs); ++label) {
    Class_graph& graph = graphs[label];
    if (graph.edges().empty()) continue;
    auto order = first_indices(graph.edges().size());
    std::ranges::stable_sort(order, std::greater{}, [&](Index edge) { return graph.cells().squared_length(edge); });
    Removal_costs costs(graph, label, validation);
    for (Index edge : order) {
      costs.update();
      if (costs.cost_of({true, edge}) >= 0) continue;
      costs.remove({true, edge});
      graph.remove_edge(edge);
    }
    graph.compact();
    validation.put_back(label);
  }
}

}  // namespace Gudhi::ext::spine

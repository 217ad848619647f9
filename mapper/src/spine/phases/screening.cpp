#include "mapper/src/spine/phases/screening.h"

namespace Gudhi::ext::spine {

void screen_edges(Model& model, const Training_set& data, std::vector<Index> rows, Job& job) {
  Jury jury(model, data, std::move(rows), job);
  for (int label = 0; label < std::ssize(model); ++label) {
    Class_graph& graph = model[label];
    if (graph.edges().empty()) continue;
    auto order = first_indices(graph.edges().size());
    std::ranges::stable_sort(order, std::greater{}, [&](Index edge) { return graph.cells().squared_length(edge); });
    Stakes stakes(graph, label, jury);
    for (Index edge : order) {
      stakes.update();
      if (stakes.cost_of({true, edge}) >= 0) continue;
      stakes.remove({true, edge});
      graph.remove_edge(edge);
    }
    graph.compact();
    jury.end_turn(label);
  }
}

}  // namespace Gudhi::ext::spine

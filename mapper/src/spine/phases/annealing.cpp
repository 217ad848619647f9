#include "mapper/src/spine/phases/annealing.h"

#include <cmath>

namespace Gudhi::ext::spine {
namespace {

constexpr int epochs = 30;

// The edges on a shortest path between each two vertices, or the number of vertices where there is no path.
Matrix<Index> hop_counts(const Class_graph& graph) {
  const auto size = static_cast<Index>(graph.vertices().rows());
  Matrix<Index> hops(size, size, size);
  for (Index source = 0; source < size; ++source) {
    hops[source][source] = 0;
    std::vector<Index> queue{source};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (Index edge : graph.edges_at(queue[next])) {
        const Index vertex = graph.other_end(edge, queue[next]);
        if (hops[source][vertex] < size) continue;
        hops[source][vertex] = hops[source][queue[next]] + 1;
        queue.push_back(vertex);
      }
    }
  }
  return hops;
}

}  // namespace

void anneal(Class_graph& graph, Points_view points, std::span<const Index> rows, Random& random, Job& job) {
  Points vertices(graph.vertices());
  const std::size_t size = vertices.rows();
  if (size == 1) std::ranges::copy(mean_of(points, rows), vertices.data());
  const Matrix<Index> hops = hop_counts(graph);
  std::vector<double> pulls(size + 1);
  Pulse pulse(job);
  for (int epoch = 0; size > 1 && epoch < epochs; ++epoch) {
    const double progress = epoch / (epochs - 1.0);
    const double width = 2 * std::pow(0.05 / 2, progress), rate = 0.4 * std::pow(0.02 / 0.4, progress);
    for (std::size_t hop = 0; hop <= size; ++hop) pulls[hop] = rate * std::exp(-static_cast<double>(hop) / width);
    for (Index i : random.permutation(rows.size())) {
      pulse();
      const Point point = points[rows[i]];
      std::size_t nearest = 0;
      double least = infinity;
      for (std::size_t v = 0; v < size; ++v) {
        const double distance = squared_distance(point, vertices[v]);
        nearest = distance < least ? v : nearest;
        least = std::min(least, distance);
      }
      for (std::size_t v = 0; v < size; ++v) {
        const double pull = pulls[hops[nearest][v]];
        double* __restrict vertex = vertices[v].data();
        for (std::size_t k = 0; k < point.size(); ++k) vertex[k] += pull * (point[k] - vertex[k]);
      }
    }
  }
  graph = Class_graph(graph.cells().frame(), vertices, graph.edges());
}

}  // namespace Gudhi::ext::spine

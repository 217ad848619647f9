#include "mapper/src/spine/model/class_graph.h"

#include "common/src/containers/disjoint_sets.h"

namespace Gudhi::ext::spine {

Class_graph::Class_graph(const Frame& frame, Points_view vertices, std::span<const Edge> edges, Class_scale scale)
    : scale(scale), cells_(frame, vertices), edges_at_(vertices.rows()), has_moved_(vertices.rows()) {
  for (const auto [a, b] : edges) add_edge(a, b);
}

bool Class_graph::are_adjacent(Index a, Index b) const {
  if (edges_at_[a].size() > edges_at_[b].size()) std::swap(a, b);
  return std::ranges::any_of(edges_at_[a], [&](Index edge) { return other_end(edge, a) == b; });
}

Betti_numbers betti_numbers_of(std::size_t vertices, std::span<const Edge> edges) {
  Disjoint_sets sets(vertices);
  Betti_numbers betti{vertices, 0};
  for (const auto [a, b] : edges) sets.unite(a, b) ? --betti[0] : ++betti[1];
  return betti;
}

Index Class_graph::add_vertex(Point position) {
  edges_at_.emplace_back();
  has_moved_.push_back(0);
  return cells_.add_vertex(position);
}

Index Class_graph::add_edge(Index a, Index b) {
  const Index edge = cells_.add_edge(edge_between(a, b));
  edges_at_[a].push_back(edge);
  edges_at_[b].push_back(edge);
  return edge;
}

void Class_graph::remove_edge(Index edge) {
  for (Index end : edges()[edge]) std::erase(edges_at_[end], edge);
  cells_.remove({true, edge});
}

void Class_graph::remove_vertex(Index vertex) {
  while (!edges_at_[vertex].empty()) remove_edge(edges_at_[vertex].back());
  cells_.remove({false, vertex});
}

void Class_graph::compact() {
  std::vector<Index> kept, numbers(vertices().rows());
  for (Index vertex = 0; vertex < vertices().rows(); ++vertex) {
    numbers[vertex] = static_cast<Index>(kept.size());
    if (cells_.contains({false, vertex})) kept.push_back(vertex);
  }
  std::vector<Edge> kept_edges;
  for (Index edge = 0; edge < edges().size(); ++edge) {
    if (cells_.contains({true, edge})) kept_edges.push_back({numbers[edges()[edge][0]], numbers[edges()[edge][1]]});
  }
  *this = Class_graph(cells_.frame(), take_rows(vertices(), kept), kept_edges, scale);
}

std::span<double> Class_graph::move(Index vertex) {
  if (std::exchange(has_moved_[vertex], 1) == 0) moved_.push_back(vertex);
  return cells_.position(vertex);
}

void Class_graph::refresh() {
  for (Index vertex : moved_) cells_.refresh({false, vertex});
  for (Index vertex : moved_) {
    has_moved_[vertex] = 0;
    for (Index edge : edges_at_[vertex]) {
      if (has_moved_[other_end(edge, vertex)] == 0) cells_.refresh({true, edge});
    }
  }
  moved_.clear();
}

}  // namespace Gudhi::ext::spine

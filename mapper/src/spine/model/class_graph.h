#pragma once

#include <gudhi_ext/spine.h>

#include "common/src/search/cell_set.h"

namespace Gudhi::ext::spine {

inline Edge edge_between(Index a, Index b) { return {std::min(a, b), std::max(a, b)}; }

Betti_numbers betti_numbers_of(std::size_t vertices, std::span<const Edge> edges);

// Turns a squared distance from a graph into one from its class, and back. See Spine_graph::scale.
struct Class_scale {
  double factor = 1, squared_offset = 0;

  double operator()(double squared_distance) const { return square(factor) * squared_distance + squared_offset; }
  // Negative where the class is never so near.
  double inverse(double squared_distance) const { return (squared_distance - squared_offset) * (1 / square(factor)); }
};

// One class's embedded graph. Numbers follow SPINE's list order, and stay as they are until compact() closes the gaps.
class Class_graph {
 public:
  Class_graph(const Frame& frame, Points_view vertices, std::span<const Edge> edges, Class_scale scale = {});

  const Cell_set& cells() const { return cells_; }
  Points_view vertices() const { return cells_.vertices(); }
  std::span<const Edge> edges() const { return cells_.edges(); }
  std::span<const Index> edges_at(Index vertex) const { return edges_at_[vertex]; }
  Index other_end(Index edge, Index vertex) const { return edges()[edge][0] ^ edges()[edge][1] ^ vertex; }
  bool are_adjacent(Index a, Index b) const;
  // The two vertices whose mix is a foot; the same one twice for a vertex.
  Edge ends_of(Cell cell) const { return cell.is_edge ? edges()[cell.index] : Edge{cell.index, cell.index}; }
  Index nearer_end(const Foot& foot) const { return ends_of(foot.cell)[foot.t > 0.5 ? 1 : 0]; }

  Index add_vertex(Point position);
  Index add_edge(Index a, Index b);
  void remove_edge(Index edge);
  // Removes its edges too.
  void remove_vertex(Index vertex);
  void compact();

  // Searches must wait for refresh() after a move.
  std::span<double> move(Index vertex);
  void refresh();

  Class_scale scale;

 private:
  Cell_set cells_;
  std::vector<std::vector<Index>> edges_at_;
  std::vector<Index> moved_;
  std::vector<std::uint8_t> has_moved_;
};

// A graph for each class, all in one frame.
using Class_graphs = std::vector<Class_graph>;

}  // namespace Gudhi::ext::spine

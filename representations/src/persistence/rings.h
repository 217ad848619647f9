#pragma once

#include <gudhi_ext/graph.h>

namespace Gudhi::ext {

// The cycles that split off under every function, found by peeling the graph from the outside.
//
// A leaf is on no cycle. A path through vertices of degree 2 whose ends are adjacent, or the same, closes a ring. Any
// other cycle along that path may take the edge between its ends instead, which enters no later going up or down. So
// the ring's Ext1 point is its lowest and highest vertex, and the path can go. Most molecules peel away entirely.
class Rings {
 public:
  explicit Rings(const Graph& graph);

  std::size_t size() const { return starts_.size() - 1; }
  std::span<const Index> operator[](std::size_t ring) const {
    return std::span(vertices_).subspan(starts_[ring], starts_[ring + 1] - starts_[ring]);
  }
  // The core is the subgraph on the vertices that are left. It has all the other cycles.
  bool has_core() const { return has_core_; }
  bool is_in_core(Index vertex) const { return states_[vertex].degree > 0; }

 private:
  struct State {
    Index degree = 0;      // among the vertices that are left
    Index neighbours = 0;  // their XOR, which gives the only one, or the other of two
    Index last_walk = 0;
  };

  void peel_leaves_from(Index vertex);
  Index walk(Index start, Index next, Index round);
  bool peel_ring_at(const Graph& graph, Index start, Index round);

  std::vector<State> states_;
  std::vector<Index> vertices_, starts_{0};
  bool has_core_ = false;
};

}  // namespace Gudhi::ext

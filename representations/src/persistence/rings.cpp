#include "representations/src/persistence/rings.h"

#include "common/src/numeric/indices.h"

namespace Gudhi::ext {

Rings::Rings(const Graph& graph) : states_(graph.num_vertices()) {
  for (Index v = 0; v < states_.size(); ++v) {
    states_[v].degree = static_cast<Index>(graph.neighbours(v).size());
    for (Index u : graph.neighbours(v)) states_[v].neighbours ^= u;
  }
  for (Index v = 0; v < states_.size(); ++v) peel_leaves_from(v);
  if (graph.num_edges() == 0) return;
  vertices_.reserve(2 * states_.size());
  starts_.reserve(8);
  // Each ring may bare another. What a slow peel would leave for later rounds is as well paired with the core.
  constexpr Index max_rounds = 8;
  bool has_peeled = true;
  for (Index round = 1; has_peeled && round <= max_rounds; ++round) {
    has_peeled = false;
    for (Index v = 0; v < states_.size(); ++v) {
      if (states_[v].degree == 2 && states_[v].last_walk != round) has_peeled |= peel_ring_at(graph, v, round);
    }
  }
  has_core_ = std::ranges::any_of(states_, &State::degree);
}

void Rings::peel_leaves_from(Index vertex) {
  while (states_[vertex].degree == 1) {
    const Index next = states_[vertex].neighbours;
    states_[vertex].degree = 0;
    --states_[next].degree;
    states_[next].neighbours ^= vertex;
    vertex = next;
  }
}

// Lists the vertices of degree 2 from `next` on, and returns the first other one, or one that this round has seen.
Index Rings::walk(Index start, Index next, Index round) {
  for (Index previous = start; states_[next].degree == 2 && states_[next].last_walk != round;) {
    states_[next].last_walk = round;
    vertices_.push_back(next);
    previous = std::exchange(next, states_[next].neighbours ^ previous);
  }
  return next;
}

bool Rings::peel_ring_at(const Graph& graph, Index start, Index round) {
  const Index left = *std::ranges::find_if(graph.neighbours(start), [&](Index v) { return is_in_core(v); });
  const Index right = states_[start].neighbours ^ left;
  states_[start].last_walk = round;
  vertices_.push_back(start);
  const Index first = walk(start, left, round);
  const Index last = first == start ? start : walk(start, right, round);
  if (first != last && !std::ranges::binary_search(graph.neighbours(first), last)) {
    vertices_.resize(starts_.back());
    return false;
  }
  vertices_.insert(vertices_.end(), {first, last});
  starts_.push_back(static_cast<Index>(vertices_.size()));
  // With one edge cut, the path is two leaves.
  for (const auto [end, other] : {std::array{start, left}, std::array{left, start}}) {
    --states_[end].degree;
    states_[end].neighbours ^= other;
  }
  peel_leaves_from(start);
  peel_leaves_from(left);
  return true;
}

}  // namespace Gudhi::ext

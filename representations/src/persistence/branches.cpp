// The elder rule: where two components of a sublevel set meet, the one with the higher minimum ends.

#include "common/src/numeric/indices.h"
#include "representations/src/persistence/ranked_graph.h"

namespace Gudhi::ext {
namespace {

// Each component's root is its eldest vertex, which Boost's disjoint sets would not keep to.
Index eldest_of(Index vertex, std::vector<Index>& elders) {
  while (elders[vertex] != vertex) {
    elders[vertex] = elders[elders[vertex]];
    vertex = elders[vertex];
  }
  return vertex;
}

// Leaves each vertex's root in `elders`.
void sweep_upwards(std::span<const Rank_pair> edges, std::vector<Index>& elders, std::vector<Rank_pair>& branches) {
  std::iota(elders.begin(), elders.end(), Index{0});
  branches.resize(elders.size() + 1);
  std::size_t count = 0;
  for (const auto [low, high] : edges) {
    const Index first = eldest_of(low, elders), second = elders[high];
    const Index elder = std::min(first, second), younger = std::max(first, second);
    elders[younger] = elder;
    elders[high] = elder;
    // Without a branch, which could not be predicted.
    branches[count] = {younger, high};
    count += (younger != elder) & (younger != high);
  }
  branches.resize(count);
  for (Index& elder : elders) elder = elders[elder];
}

}  // namespace

void pair_branches(std::size_t vertices, std::vector<Rank_pair> edges, Ranked_pairs& pairs) {
  std::vector<Index> minima(vertices), mirrored_maxima(vertices);
  sweep_upwards(edges, minima, pairs.ord0);

  const auto top = static_cast<Index>(vertices - 1);
  const auto mirror = [&](std::vector<Rank_pair>& list) {
    for (Rank_pair& pair : list) pair = {top - pair.high, top - pair.low};
  };
  mirror(edges);
  sort_pairs(edges, vertices, [](Rank_pair edge) { return edge.high; });
  sweep_upwards(edges, mirrored_maxima, pairs.rel1);
  mirror(pairs.rel1);

  for (Index v = 0; v < vertices; ++v) {
    if (minima[v] == v) pairs.ext0.push_back({v, top - mirrored_maxima[top - v]});
  }
}

}  // namespace Gudhi::ext

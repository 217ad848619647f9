// Going up, an edge that closes a cycle pairs with the lowest vertex of the best cycle that it closes (Zhang, Mukherjee
// and Dey, arXiv:2406.02732). So keep the spanning forest whose edges have the highest low ends: each new edge pushes
// the lowest edge of its cycle out, and that edge's low end is the pair's.

#include "common/src/numeric/indices.h"
#include "representations/src/persistence/ranked_graph.h"

namespace Gudhi::ext {
namespace {

// The forest is kept only as far as it tells which vertices are connected above each level. A link says that a vertex
// is joined to one of higher priority by edges no lower than its level (Smirnov and Morozov's triplet merge tree).
// Scrambled priorities keep the chains of links about logarithmic in length.
class Merge_forest {
 public:
  explicit Merge_forest(std::size_t vertices) : links_(vertices) {}

  // Levels start at 1. Returns that of the edge that is pushed out, or 0 if this one closes no cycle.
  Index insert(Index u, Index v, Index level) {
    while (level > 0) {
      u = leader_of(u, level);
      v = leader_of(v, level);
      if (u == v) break;
      if (scrambled(u) > scrambled(v)) std::swap(u, v);
      // The link that this one replaces was lower, and is inserted again.
      const Link replaced = std::exchange(links_[u], {v, level});
      u = replaced.to;
      level = replaced.level;
    }
    return level;
  }

  // Asks the memory for the link that lies so many steps up from a vertex.
  void prefetch(Index vertex, int steps) const {
    for (; steps > 0; --steps) vertex = links_[vertex].to;
    __builtin_prefetch(&links_[vertex]);
  }

 private:
  struct Link {
    Index to = 0, level = 0;
  };

  Index leader_of(Index vertex, Index level) {
    while (links_[vertex].level >= level) {
      Link& link = links_[vertex];
      while (links_[link.to].level >= link.level) link.to = links_[link.to].to;
      vertex = link.to;
    }
    return vertex;
  }

  std::vector<Link> links_;
};

}  // namespace

void pair_by_spanning_forest(const Ranked_graph& graph, std::vector<Rank_pair>& cycles, Job& job) {
  Merge_forest forest(graph.ranks.size());
  Pulse pulse(job);
  const auto low_end = [&](std::size_t edge) { return graph.edges[std::min(edge, graph.edges.size() - 1)].low; };
  for (std::size_t edge = 0; edge < graph.edges.size(); ++edge) {
    pulse();
    // A large forest outgrows the caches, so an edge's first three links are fetched one by one, as its turn nears.
    for (const int steps : {0, 1, 2}) forest.prefetch(low_end(edge + (16 >> steps)), steps);
    const auto [low, high] = graph.edges[edge];
    if (const Index level = forest.insert(low, high, low + 1); level > 0)
      cycles.push_back({graph.ranks[level - 1], graph.ranks[high]});
  }
}

}  // namespace Gudhi::ext

#include "common/src/numeric/geometry.h"
#include "representations/src/persistence/ranked_graph.h"

namespace Gudhi::ext {
namespace {

constexpr Rank_pair removed{no_index, no_index};

// An edge with a descending path beside it closes a cycle that lies between the edge's two ends. The edge comes last in
// that cycle going up and going down, so the cycle splits off as the Ext1 point of its ends.
//
// Descendants are kept as bits, for one band of low ends at a time, and only so far above the band: memory and time
// stay linear, and an edge that is missed merely goes to GUDHI.
void remove_shortcuts(Ranked_graph& graph, Ranked_pairs& pairs, Job& job) {
  constexpr std::size_t band = 2048, horizon = 32 * band;
  auto& edges = graph.edges;
  const std::size_t size = graph.ranks.size(), words = (std::min(size, band) + 63) / 64;
  std::vector<std::uint64_t> descendants;
  std::vector<std::uint8_t> is_shortcut(edges.size());
  for (std::size_t base = 0; base < size; base += band) {
    if (base > 0) job.poll();
    const std::size_t top = std::min(size, base + horizon);
    descendants.assign((top - base) * words, 0);
    std::size_t begin = std::ranges::lower_bound(edges, base, {}, &Rank_pair::high) - edges.begin();
    for (std::size_t end = begin; begin < edges.size() && edges[begin].high < top; begin = end) {
      const Index high = edges[begin].high;
      std::uint64_t* __restrict below = &descendants[(high - base) * words];
      for (; end < edges.size() && edges[end].high == high; ++end) {
        if (edges[end].low < base) continue;
        const std::uint64_t* __restrict further = &descendants[(edges[end].low - base) * words];
        for (std::size_t word = 0; word < words; ++word) below[word] |= further[word];
      }
      for (std::size_t i = begin; i < end; ++i) {
        const std::size_t bit = edges[i].low - base;
        if (bit >= band) continue;
        is_shortcut[i] = below[bit / 64] >> bit % 64 & 1;
        below[bit / 64] |= std::uint64_t{1} << bit % 64;
      }
    }
  }
  std::size_t kept = 0, cycles = pairs.ext1.size();
  pairs.ext1.resize(cycles + edges.size() + 1);
  std::vector<Index> last_high(size, no_index);  // catches parallel edges past the horizon
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const Rank_pair edge = edges[i];
    const bool goes = is_shortcut[i] | (std::exchange(last_high[edge.low], edge.high) == edge.high);
    pairs.ext1[cycles] = {graph.ranks[edge.low], graph.ranks[edge.high]};
    edges[kept] = edge;
    cycles += goes;
    kept += !goes;
  }
  pairs.ext1.resize(cycles);
  edges.resize(kept);
}

// The rules that look at a vertex of degree 1 or 2.
class Contraction {
 public:
  Contraction(Ranked_graph& graph, Ranked_pairs& pairs) : graph_(graph), pairs_(pairs), vertices_(graph.ranks.size()) {
    for (Index v = 0; v < vertices_.size(); ++v) vertices_[v].deepest = vertices_[v].highest = v;
    for (Index e = 0; e < graph.edges.size(); ++e) {
      const auto [low, high] = graph.edges[e];
      attach(e);
      vertices_[high].deepest = std::min(vertices_[high].deepest, vertices_[low].deepest);
    }
    for (auto edge = graph.edges.rbegin(); edge != graph.edges.rend(); ++edge) {
      vertices_[edge->low].highest = std::max(vertices_[edge->low].highest, vertices_[edge->high].highest);
    }
  }

  void run() {
    for (Index start = 0; start < vertices_.size(); ++start) {
      for (Index v = start; v != no_index;) v = simplify(v);
    }
    for (Index e = 0; e < graph_.edges.size(); ++e) {
      for (Index next = e; next != no_index;) next = cancel_zigzag(next);
    }
    renumber();
  }

 private:
  // The edges on one side of a vertex. The XOR of their numbers gives the only one, or the other of two.
  struct Side {
    Index count = 0, edges = 0;
  };
  struct Vertex {
    Side down, up;
    Index deepest = 0, highest = 0;  // monotone paths from here get at least this far
    bool gone = false;
  };

  void link(Index e, Index change) {
    for (Side* side : {&vertices_[graph_.edges[e].low].up, &vertices_[graph_.edges[e].high].down}) {
      side->count += change;
      side->edges ^= e;
    }
  }
  void attach(Index e) { link(e, 1); }
  Rank_pair detach(Index e) {
    link(e, -1);
    return std::exchange(graph_.edges[e], removed);
  }
  Rank_pair ranks_of(Rank_pair edge) const { return {graph_.ranks[edge.low], graph_.ranks[edge.high]}; }

  // Returns the vertex that may have become simple in turn.
  Index simplify(Index v) {
    Vertex& vertex = vertices_[v];
    // A vertex in the middle of a monotone path takes part in no pair.
    if (vertex.down.count == 1 && vertex.up.count == 1) {
      const Index e = vertex.down.edges;
      graph_.edges[e] = Rank_pair{detach(e).low, detach(vertex.up.edges).high};
      attach(e);
      vertex.gone = true;
      return no_index;
    }
    if (vertex.down.count + vertex.up.count != 1) return no_index;
    // A leaf is a whole branch if an older one meets it at its neighbour.
    const bool hangs = vertex.up.count == 1;
    const Index e = vertex.up.edges ^ vertex.down.edges;
    const Index neighbour = hangs ? graph_.edges[e].high : graph_.edges[e].low;
    if (hangs ? vertices_[neighbour].deepest >= v : vertices_[neighbour].highest <= v) return no_index;
    (hangs ? pairs_.ord0 : pairs_.rel1).push_back(ranks_of(detach(e)));
    vertex.gone = true;
    return neighbour;
  }

  // In a path that goes up, down and up again, a fall that stays within the two rises is one branch each way.
  // Returns an edge that may have become such a fall in turn.
  Index cancel_zigzag(Index e) {
    const Rank_pair fall = graph_.edges[e];
    if (fall.low == no_index) return no_index;
    Vertex &peak = vertices_[fall.high], &valley = vertices_[fall.low];
    if (peak.down.count != 2 || peak.up.count != 0 || valley.up.count != 2 || valley.down.count != 0) return no_index;
    const Index before = peak.down.edges ^ e, after = valley.up.edges ^ e;
    if (graph_.edges[before].low >= fall.low || graph_.edges[after].high <= fall.high) return no_index;
    pairs_.ord0.push_back(ranks_of(fall));
    pairs_.rel1.push_back(ranks_of(detach(e)));
    const Rank_pair rise{detach(before).low, detach(after).high};
    graph_.edges[e] = rise;
    attach(e);
    peak.gone = valley.gone = true;
    return vertices_[rise.low].up.count == 2 ? vertices_[rise.low].up.edges ^ e : no_index;
  }

  void renumber() {
    std::vector<Index> numbers(vertices_.size());
    Index count = 0;
    for (Index v = 0; v < vertices_.size(); ++v) {
      numbers[v] = count;
      graph_.ranks[count] = graph_.ranks[v];
      count += !vertices_[v].gone;
    }
    graph_.ranks.resize(count);
    std::erase_if(graph_.edges, [](Rank_pair edge) { return edge.low == no_index; });
    for (Rank_pair& edge : graph_.edges) edge = {numbers[edge.low], numbers[edge.high]};
    sort_pairs(graph_.edges, count, [](Rank_pair edge) { return edge.high; });
  }

  Ranked_graph& graph_;
  Ranked_pairs& pairs_;
  std::vector<Vertex> vertices_;
};

}  // namespace

void shrink(Ranked_graph& graph, Ranked_pairs& pairs, Job& job) {
  for (auto* branches : {&pairs.ord0, &pairs.rel1}) branches->reserve(graph.ranks.size());
  remove_shortcuts(graph, pairs, job);
  // Each rule opens chances for the others. A round costs far less than GUDHI spends on the same edges.
  for (std::size_t before = SIZE_MAX; graph.edges.size() < before - before / 16;) {
    before = graph.edges.size();
    if (before <= 1) return;
    Contraction(graph, pairs).run();
    remove_shortcuts(graph, pairs, job);
  }
}

}  // namespace Gudhi::ext

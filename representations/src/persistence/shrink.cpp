#include "common/src/numeric/geometry.h"
#include "representations/src/persistence/ranked_graph.h"

namespace Gudhi::ext {
namespace {

constexpr Rank_pair removed{no_index, no_index};

// Marks each edge that has a longer descending path beside it. Descendants are kept as bits.
void mark_shortcuts(const Ranked_graph& graph, std::vector<std::uint8_t>& is_shortcut) {
  const auto& edges = graph.edges;
  const std::size_t words = (graph.ranks.size() + 63) / 64;
  std::vector<std::uint64_t> descendants(graph.ranks.size() * words);
  for (std::size_t begin = 0, end = 0; begin < edges.size(); begin = end) {
    const Index high = edges[begin].high;
    std::uint64_t* __restrict below = &descendants[high * words];
    for (; end < edges.size() && edges[end].high == high; ++end) {
      const std::uint64_t* __restrict further = &descendants[edges[end].low * words];
      for (std::size_t word = 0; word < words; ++word) below[word] |= further[word];
    }
    for (std::size_t i = begin; i < end; ++i) {
      const Index low = edges[i].low;
      is_shortcut[i] = below[low / 64] >> low % 64 & 1;
      below[low / 64] |= std::uint64_t{1} << low % 64;
    }
  }
}

// The rules that look at a vertex of degree 1 or 2.
class Contraction {
 public:
  explicit Contraction(Ranked_graph& graph) : graph_(graph), vertices_(graph.ranks.size()) {
    for (Index e = 0; e < graph.edges.size(); ++e) attach(e);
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

  // Returns the vertex that may have become simple in turn.
  Index simplify(Index v) {
    Vertex& vertex = vertices_[v];
    // A vertex in the middle of a monotone path takes part in no pair.
    if (vertex.down.count == 1 && vertex.up.count == 1) {
      const Index e = vertex.down.edges;
      graph_.edges[e] = Rank_pair{detach(e).low, detach(vertex.up.edges).high};
      attach(e);
      return no_index;
    }
    if (vertex.down.count + vertex.up.count != 1) return no_index;
    // A leaf is on no cycle.
    const Rank_pair edge = detach(vertex.up.edges ^ vertex.down.edges);
    return edge.low == v ? edge.high : edge.low;
  }

  // In a path that goes up, down and up again, a fall that stays within the two rises is no cycle's bottom or top.
  // Returns an edge that may have become such a fall in turn.
  Index cancel_zigzag(Index e) {
    const Rank_pair fall = graph_.edges[e];
    if (fall.low == no_index) return no_index;
    const Vertex &peak = vertices_[fall.high], &valley = vertices_[fall.low];
    if (peak.down.count != 2 || peak.up.count != 0 || valley.up.count != 2 || valley.down.count != 0) return no_index;
    const Index before = peak.down.edges ^ e, after = valley.up.edges ^ e;
    if (graph_.edges[before].low >= fall.low || graph_.edges[after].high <= fall.high) return no_index;
    detach(e);
    const Rank_pair rise{detach(before).low, detach(after).high};
    graph_.edges[e] = rise;
    attach(e);
    return vertices_[rise.low].up.count == 2 ? vertices_[rise.low].up.edges ^ e : no_index;
  }

  void renumber() {
    std::vector<Index> numbers(vertices_.size());
    Index count = 0;
    for (Index v = 0; v < vertices_.size(); ++v) {
      numbers[v] = count;
      graph_.ranks[count] = graph_.ranks[v];
      count += vertices_[v].down.count + vertices_[v].up.count > 0;
    }
    graph_.ranks.resize(count);
    std::erase_if(graph_.edges, [](Rank_pair edge) { return edge.low == no_index; });
    for (Rank_pair& edge : graph_.edges) edge = {numbers[edge.low], numbers[edge.high]};
    sort_pairs(graph_.edges, count, [](Rank_pair edge) { return edge.high; });
  }

  Ranked_graph& graph_;
  std::vector<Vertex> vertices_;
};

}  // namespace

// Such an edge comes last in its cycle going up and going down, so the cycle splits off as the Ext1 point of its ends.
void remove_shortcuts(Ranked_graph& graph, std::vector<Rank_pair>& cycles) {
  // Beyond this, the bits cost more than the spanning forest would for the same edges.
  constexpr std::size_t max_vertices = 1024;
  auto& edges = graph.edges;
  std::vector<std::uint8_t> is_shortcut(edges.size());
  if (graph.ranks.size() <= max_vertices) {
    mark_shortcuts(graph, is_shortcut);
  } else {
    std::vector<Index> last_high(graph.ranks.size(), no_index);
    for (std::size_t i = 0; i < edges.size(); ++i)
      is_shortcut[i] = std::exchange(last_high[edges[i].low], edges[i].high) == edges[i].high;
  }
  std::size_t kept = 0, count = cycles.size();
  cycles.resize(count + edges.size() + 1);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const Rank_pair edge = edges[i];
    cycles[count] = {graph.ranks[edge.low], graph.ranks[edge.high]};
    edges[kept] = edge;
    count += is_shortcut[i];
    kept += 1 - is_shortcut[i];
  }
  cycles.resize(count);
  edges.resize(kept);
}

void shrink(Ranked_graph& graph, std::vector<Rank_pair>& cycles, Job& job) {
  // Each rule opens chances for the others. A round costs far less than GUDHI spends on the same edges.
  for (std::size_t before = SIZE_MAX; !graph.edges.empty() && graph.edges.size() < before - before / 16;) {
    before = graph.edges.size();
    if (before > 4096) job.poll();
    Contraction(graph).run();
    remove_shortcuts(graph, cycles);
  }
}

}  // namespace Gudhi::ext

#include "mapper/src/complex/cracks.h"

#include "common/src/containers/disjoint_sets.h"
#include "common/src/numeric/indices.h"
#include "mapper/src/complex/nerve.h"

namespace Gudhi::ext {
namespace {

using Pairs = std::vector<std::array<Index, 2>>;

// The pairs whose nodes are joined by a path that keeps below them, by level(node).
template <class Level>
Pairs joined_below(Pairs pairs, Pairs edges, std::size_t nodes, const Level& level) {
  const auto top_of = [&](auto ends) { return std::max(level(ends[0]), level(ends[1])); };
  std::ranges::sort(edges, {}, top_of);
  std::ranges::sort(pairs, {}, top_of);
  Disjoint_sets below(nodes);
  auto edge = edges.begin();
  Pairs joined;
  for (const auto pair : pairs) {
    for (; edge != edges.end() && top_of(*edge) <= top_of(pair); ++edge) below.unite((*edge)[0], (*edge)[1]);
    if (below.find(pair[0]) == below.find(pair[1])) joined.push_back(pair);
  }
  return joined;
}

}  // namespace

void close_cracks(std::vector<Mapper_node>& nodes, std::span<const std::array<Index, 2>> touching, std::size_t rows,
                  Job& job) {
  if (touching.empty()) return;
  const Pairs edges = nerve_edges(nodes, rows, job);
  const auto height = [&](Index node) { return std::int64_t{nodes[node].patch.front()}; };
  const auto depth = [&](Index node) { return -height(node); };
  const Pairs cracks = joined_below(joined_below({touching.begin(), touching.end()}, edges, nodes.size(), height),
                                    edges, nodes.size(), depth);

  Disjoint_sets closed(nodes.size());
  for (const auto [a, b] : cracks) closed.unite(a, b);
  std::vector<Index> first_of(nodes.size(), no_index);
  for (Index node = 0; node < nodes.size(); ++node) {
    Index& first = first_of[closed.find(node)];
    first = std::min(first, node);
    if (first == node) continue;
    std::vector<Index> members;
    std::ranges::set_union(nodes[first].members, std::exchange(nodes[node].members, {}), std::back_inserter(members));
    nodes[first].members = std::move(members);
  }
  std::erase_if(nodes, [](const Mapper_node& node) { return node.members.empty(); });
}

}  // namespace Gudhi::ext

#include "mapper/src/questions/features.h"

#include "common/src/containers/adjacency.h"
#include "mapper/src/complex/stages.h"

namespace Gudhi::ext {
namespace {

using Feature_kind = Mapper_feature::Kind;

// Breadth-first searches that cost only what they reach.
class Nerve_search {
 public:
  Nerve_search(std::size_t nodes, std::span<const std::array<Index, 2>> edges)
      : edges_(edges),
        edges_at_(nodes,
                  [&](const auto& add) {
                    for (Index edge = 0; edge < edges.size(); ++edge) {
                      for (Index end : edges[edge]) add(end, edge);
                    }
                  }),
        parents_(nodes, no_index) {}

  // The nodes that `start` reaches where may_pass(edge, next node). The search ends once it has reached `goal`.
  template <class May_pass>
  std::vector<Index> reach(Index start, const May_pass& may_pass, Index goal = no_index) {
    for (Index node : reached_) parents_[node] = no_index;
    reached_ = {start};
    parents_[start] = start;
    for (std::size_t next = 0; next < reached_.size() && reached_[next] != goal; ++next) {
      const Index from = reached_[next];
      for (Index edge : edges_at_[from]) {
        const Index to = edges_[edge][0] == from ? edges_[edge][1] : edges_[edge][0];
        if (parents_[to] != no_index || !may_pass(edge, to)) continue;
        parents_[to] = from;
        reached_.push_back(to);
      }
    }
    return reached_;
  }

  // The shortest cycle of an edge and earlier ones through nodes where is_open(node), or nothing.
  template <class Is_open>
  std::vector<Index> cycle_closed_by(Index closing, const Is_open& is_open) {
    const auto [start, goal] = edges_[closing];
    reach(start, [&](Index edge, Index node) { return edge < closing && is_open(node); }, goal);
    if (parents_[goal] == no_index) return {};
    std::vector<Index> cycle{goal};
    while (cycle.back() != start) cycle.push_back(parents_[cycle.back()]);
    return cycle;
  }

 private:
  std::span<const std::array<Index, 2>> edges_;
  Adjacency edges_at_;
  std::vector<Index> parents_, reached_;
};

std::vector<Index> nodes_of_pair(const Nerve_pair& pair, std::span<const Index> ranks, Nerve_search& search) {
  const auto is_between = [&](Index node) {
    return ranks[node] >= ranks[pair.bottom] && ranks[node] <= ranks[pair.top];
  };
  if (pair.kind == Feature_kind::loop) {
    // In a graph the loop lies between its ends. Among triangles, as round a tube, it may not.
    std::vector<Index> cycle = search.cycle_closed_by(pair.closing, is_between);
    return cycle.empty() ? search.cycle_closed_by(pair.closing, [](Index) { return true; }) : cycle;
  }
  // A flare ends just before the node where it joins a longer branch.
  const bool is_upward = pair.kind == Feature_kind::upward_flare;
  const Index tip = is_upward ? pair.top : pair.bottom;
  const Index fork = pair.kind == Feature_kind::component ? no_index : is_upward ? pair.bottom : pair.top;
  std::vector<Index> nodes = search.reach(tip, [&](Index, Index node) { return node != fork && is_between(node); });
  std::ranges::sort(nodes);
  return nodes;
}

}  // namespace

Nerve_features::Nerve_features(const Mapper_complex& complex, const Interval_cover& cover, Job& job)
    : heights_(complex.nodes.size()), ranks_(complex.nodes.size()) {
  std::vector<Index> rising(std::from_range, vertices_of(complex));
  for (Index node : rising) {
    const std::vector<Index>& rows = complex.nodes[node].members;
    const double total = sum_of(rows.size(), [&](std::size_t i) { return cover.place_of(rows[i]); });
    heights_[node] = total / static_cast<double>(rows.size());
  }
  std::ranges::stable_sort(rising, {}, [&](Index node) { return heights_[node]; });
  for (Index rank = 0; Index node : rising) ranks_[node] = rank++;
  persistence_ = nerve_persistence(complex, rising, job);
}

// A component of one node would have no length, however many rows it holds.
std::pair<double, double> Nerve_features::ends_of(const Nerve_pair& pair) const {
  const double margin = pair.kind == Feature_kind::component ? 0.5 : 0;
  return {heights_[pair.bottom] - margin, heights_[pair.top] + margin};
}

Diagram_points Nerve_features::diagram(Feature_kind kind) const {
  Diagram_points points;
  for (const Nerve_pair& pair : persistence_.pairs) {
    if (pair.kind == kind) points.push_back(ends_of(pair));
  }
  return points;
}

std::vector<Mapper_feature> Nerve_features::list(Job& job) const {
  Nerve_search search(ranks_.size(), persistence_.edges);
  std::vector<Mapper_feature> features;
  for (const Nerve_pair& pair : persistence_.pairs) {
    job.poll();
    const auto [low, high] = ends_of(pair);
    features.push_back({pair.kind, nodes_of_pair(pair, ranks_, search), low, high});
  }
  std::ranges::stable_sort(
      features, {}, [](const Mapper_feature& feature) { return std::pair(feature.kind, feature.low - feature.high); });
  return features;
}

}  // namespace Gudhi::ext

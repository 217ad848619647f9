#include "mapper/src/spine/phases/pruning.h"

#include <optional>
#include <set>

namespace Gudhi::ext::spine {
namespace {

class Pruner {
 public:
  Pruner(Class_graph& graph, int label, Validation_rows& validation)
      : graph_(graph),
        costs_(graph, label, validation),
        cost_edges_(first_indices(graph.edges().size())),
        shortcuts_(graph.vertices().rows()),
        entries_(graph.vertices().rows(), queue_.end()) {
    review(first_indices(graph.vertices().rows()));
  }

  // Returns whether the removal was forced.
  bool remove_cheapest() {
    const auto [tier, cost, vertex] = *queue_.begin();
    std::vector<Index> touched{vertex};
    for (Index edge : graph_.edges_at(vertex)) {
      touched.push_back(graph_.other_end(edge, vertex));
      costs_.remove({true, cost_edges_[edge]});
    }
    const std::optional<Edge> bridge = shortcut_for(vertex);
    costs_.remove({false, vertex});
    graph_.remove_vertex(vertex);
    if (bridge) {
      const auto [a, b] = *bridge;
      graph_.add_edge(a, b);
      cost_edges_.push_back(costs_.add_edge(*bridge));
      // Any other vertex between the two is now the corner of a triangle.
      const Index end = graph_.edges_at(a).size() < graph_.edges_at(b).size() ? a : b;
      for (Index edge : graph_.edges_at(end)) touched.push_back(graph_.other_end(edge, end));
    }
    review(std::move(touched));
    return tier != Tier::keeps_betti_numbers;
  }

 private:
  enum class Tier : std::uint8_t { keeps_betti_numbers, isolated_or_corner, branching };
  using Queue = std::set<std::tuple<Tier, Removal_costs::Risk, Index>>;
  struct Shortcut {
    std::optional<Edge> ends;
    Index number = no_index;
  };

  std::optional<Edge> shortcut_for(Index vertex) const {
    const auto edges = graph_.edges_at(vertex);
    if (edges.size() != 2) return std::nullopt;
    const Index a = graph_.other_end(edges[0], vertex), b = graph_.other_end(edges[1], vertex);
    if (graph_.are_adjacent(a, b)) return std::nullopt;
    return edge_between(a, b);
  }

  Tier tier_of(Index vertex) const {
    const std::size_t degree = graph_.edges_at(vertex).size();
    if (degree == 1 || shortcuts_[vertex].ends) return Tier::keeps_betti_numbers;
    return degree <= 2 ? Tier::isolated_or_corner : Tier::branching;
  }

  // Renews the shortcuts of these vertices, then every queue entry that has changed.
  void review(std::vector<Index> vertices) {
    for (Index vertex : vertices) {
      const std::optional<Edge> ends = shortcut_for(vertex);
      Shortcut& shortcut = shortcuts_[vertex];
      if (ends == shortcut.ends) continue;
      if (shortcut.ends) costs_.remove({true, shortcut.number});
      shortcut = {ends, ends ? costs_.add_shortcut(*ends, vertex) : no_index};
    }
    std::ranges::copy(costs_.update(), std::back_inserter(vertices));
    for (Index vertex : vertices) {
      if (entries_[vertex] != queue_.end()) queue_.erase(std::exchange(entries_[vertex], queue_.end()));
      if (!graph_.cells().contains({false, vertex})) continue;
      entries_[vertex] = queue_.emplace(tier_of(vertex), costs_.cost_of({false, vertex}), vertex).first;
    }
  }

  Class_graph& graph_;
  Removal_costs costs_;
  std::vector<Index> cost_edges_;  // each edge's number in the costs
  std::vector<Shortcut> shortcuts_;
  Queue queue_;
  std::vector<Queue::iterator> entries_;
};

}  // namespace

std::size_t prune(Class_graphs& graphs, std::span<const std::size_t> quotas, const Training_set& data,
                  const std::vector<Index>& rows, Job& job) {
  std::optional<Validation_rows> validation;
  std::size_t forced = 0;
  for (int label = 0; label < std::ssize(graphs); ++label) {
    const std::size_t size = graphs[label].vertices().rows();
    if (size <= quotas[label]) continue;
    if (!validation) validation.emplace(graphs, data, rows, job);
    Pruner pruner(graphs[label], label, *validation);
    for (std::size_t left = size; left > quotas[label]; --left) {
      job.poll();
      forced += pruner.remove_cheapest();
    }
    graphs[label].compact();
    validation->put_back(label);
  }
  return forced;
}

}  // namespace Gudhi::ext::spine

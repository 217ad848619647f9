#include "mapper/src/clustering/density_clusters.h"

#include "common/src/containers/disjoint_sets.h"
#include "common/src/numeric/geometry.h"
#include "common/src/numeric/indices.h"
#include "common/src/runtime/errors.h"
#include "mapper/src/clustering/reachability_tree.h"

namespace Gudhi::ext {
namespace {

// Distances and stabilities this near are equal, or a change of units would break their ties.
constexpr double round_off = 1e-9;

// The tree of clusters, built from the leaves up. Children come before their parents.
class Condensed_tree {
 public:
  Condensed_tree(std::span<const Tree_edge> edges, std::size_t min_size)
      : min_size_(min_size), next_(edges.size() + 1, no_index), exits_(edges.size() + 1) {
    for (Index point = 0; point < next_.size(); ++point) groups_.push_back({1, no_index, point, point});
    Disjoint_sets sets(next_.size());
    std::vector<std::pair<Index, Index>> moves;  // the new root of each group that merges, and its old one
    for (std::size_t begin = 0, end = 0; begin < edges.size(); begin = end) {
      moves.clear();
      for (; end < edges.size() && edges[end].squared_weight <= edges[begin].squared_weight * (1 + round_off); ++end) {
        moves.emplace_back(0, sets.find(edges[end].a));
        moves.emplace_back(0, sets.find(edges[end].b));
      }
      for (std::size_t i = begin; i < end; ++i) sets.unite(edges[i].a, edges[i].b);
      for (auto& [root, old] : moves) root = sets.find(old);
      sort_distinct(moves);
      const double lambda = 1 / std::sqrt(edges[begin].squared_weight);
      for (auto first = moves.begin(), last = first; first != moves.end(); first = last) {
        while (last != moves.end() && last->first == first->first) ++last;
        merge({first, last}, lambda);
      }
    }
  }

  std::vector<int> select() const {
    std::vector<int> labels(exits_.size(), -1);
    if (clusters_.empty()) return labels;
    std::vector<double> best(clusters_.size());
    std::vector<bool> kept(clusters_.size());
    for (std::size_t c = 0; c < clusters_.size(); ++c) {
      for (Index child : clusters_[c].children) best[c] += best[child];
      kept[c] = !(best[c] > clusters_[c].stability * (1 + round_off));
      if (kept[c]) best[c] = clusters_[c].stability;
    }
    const auto root = static_cast<Index>(clusters_.size() - 1);
    std::vector<int> cluster_labels(clusters_.size(), -1);
    std::vector<Index> walk{root};
    int count = 0;
    for (std::size_t i = 0; i < walk.size(); ++i) {
      const Index c = walk[i];
      if (cluster_labels[c] < 0 && kept[c]) cluster_labels[c] = count++;
      for (Index child : clusters_[c].children) {
        cluster_labels[child] = cluster_labels[c];
        walk.push_back(child);
      }
    }
    // The root holds every point, so only those that stay to its end count as its own.
    for (std::size_t point = 0; point < exits_.size(); ++point) {
      if (!kept[root] || exits_[point].lambda >= clusters_[root].end)
        labels[point] = cluster_labels[exits_[point].cluster];
    }
    return labels;
  }

 private:
  // A connected set at the present height: a cluster, or a list of too few points.
  struct Group {
    Index size, cluster, first, last;
  };
  struct Cluster {
    double end;  // the largest lambda that it reaches
    double stability = 0;
    std::vector<Index> children{};
  };
  struct Exit {
    Index cluster = no_index;
    double lambda = 0;
  };

  void merge(std::span<const std::pair<Index, Index>> moves, double lambda) {
    Group merged{0, no_index, no_index, no_index};
    std::vector<Group> large;
    for (const auto& [root, old] : moves) {
      const Group& group = groups_[old];
      merged.size += group.size;
      if (group.cluster != no_index) {
        large.push_back(group);
      } else {
        (merged.first == no_index ? merged.first : next_[merged.last]) = group.first;
        merged.last = group.last;
      }
    }
    if (large.size() == 1) {
      merged.cluster = large[0].cluster;
    } else if (merged.size >= min_size_) {
      merged.cluster = static_cast<Index>(clusters_.size());
      Cluster& parent = clusters_.emplace_back(Cluster{lambda});
      for (const Group& child : large) {
        parent.children.push_back(child.cluster);
        parent.stability += lambda * child.size;
        clusters_[child.cluster].stability -= lambda * child.size;
      }
    }
    for (Index point = merged.first; merged.cluster != no_index && point != no_index; point = next_[point]) {
      exits_[point] = {merged.cluster, lambda};
      clusters_[merged.cluster].stability += lambda;
    }
    groups_[moves.front().first] = merged;
  }

  std::size_t min_size_;
  std::vector<Group> groups_;
  std::vector<Index> next_;
  std::vector<Exit> exits_;
  std::vector<Cluster> clusters_;
};

}  // namespace

void check(const Hdbscan_options& options) {
  require(options.min_cluster_size != 1, "min_cluster_size must be at least 2");
  require(options.min_samples >= 1 && options.min_samples <= 1000, "min_samples must be between 1 and 1000; got ",
          options.min_samples);
}

std::vector<int> density_clusters(Points_view points, const Hdbscan_options& options, Job& job) {
  if (points.rows() == 0) return {};
  const std::size_t min_size =
      options.min_cluster_size > 0 ? options.min_cluster_size : std::clamp<std::size_t>(points.rows() / 8, 5, 100);
  return Condensed_tree(reachability_tree(points, options.min_samples, job), min_size).select();
}

std::vector<int> hdbscan(Points_view points, const Hdbscan_options& options, const Execution& execution) {
  check(options);
  require_points(points, "the points");
  Job job(execution);
  return density_clusters(points, options, job);
}

std::vector<double> reachability_weights(Points_view points, std::size_t min_samples, const Execution& execution) {
  check({.min_samples = min_samples});
  require_points(points, "the points");
  Job job(execution);
  std::vector<double> weights;
  for (const Tree_edge& edge : reachability_tree(points, min_samples, job))
    weights.push_back(std::sqrt(edge.squared_weight));
  return weights;
}

}  // namespace Gudhi::ext

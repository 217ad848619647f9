#include "mapper/src/clustering/reachability_tree.h"

#include "common/src/containers/disjoint_sets.h"
#include "common/src/search/neighbour_lists.h"

namespace Gudhi::ext {
namespace {

// Boruvka's algorithm: in each round, every component but the largest takes its lightest edge out.
// Most of those are between neighbours. Only a point that might do better than them searches the tree.
class Boruvka {
 public:
  Boruvka(Points_view points, std::size_t min_samples, Job& job)
      : job_(job),
        tree_(points, job),
        neighbours_(points.rows(), std::min(min_samples, points.rows())),
        sets_(points.rows()),
        component_(points.rows()),
        node_component_(tree_.nodes().size()) {
    const Neighbour_lists lists = nearest_neighbours(tree_, neighbours_.cols(), job);
    std::vector<Index> places(points.rows());
    for (Index place = 0; place < places.size(); ++place) places[tree_.rows()[place]] = place;
    core_.resize(points.rows());
    for (Index row = 0; row < places.size(); ++row) {
      const Index place = places[row];
      for (std::size_t j = 0; j < lists.cols(); ++j) {
        neighbours_[place][j] = places[lists[row][j].point()];
        core_[place] = std::max(core_[place], squared_distance(points[row], points[lists[row][j].point()]));
      }
    }
    floor_ = core_;
  }

  std::vector<Tree_edge> run() {
    std::vector<Tree_edge> edges;
    while (edges.size() + 1 < core_.size()) {
      label_components();
      offer_neighbours();
      search_for_lighter();
      for (Index component = 0; component < lightest_.size(); ++component) {
        const auto [weight, a, b] = lightest_[component];
        if (component == largest_ || weight == infinity || !sets_.unite(a, b)) continue;
        edges.push_back({weight, tree_.rows()[a], tree_.rows()[b]});
      }
    }
    std::ranges::sort(edges, {}, &Tree_edge::squared_weight);
    return edges;
  }

 private:
  void label_components() {
    std::vector<Index> sizes(core_.size());
    for (Index i = 0; i < core_.size(); ++i) {
      component_[i] = sets_.find(i);
      ++sizes[component_[i]];
    }
    largest_ = static_cast<Index>(std::ranges::max_element(sizes) - sizes.begin());
    for (std::size_t number = node_component_.size(); number-- > 0;) {
      const auto& node = tree_.nodes()[number];
      const Index first = component_[node.begin];
      const auto is_first = [&](Index component) { return component == first; };
      const bool pure = node.is_leaf() ? std::all_of(&component_[node.begin], component_.data() + node.end, is_first)
                                       : is_first(node_component_[number + 1]) && is_first(node_component_[node.right]);
      node_component_[number] = pure ? first : no_index;
    }
    lightest_.assign(core_.size(), {infinity, 0, 0});
  }

  void offer(Index a, Index b, double weight) {
    if (weight < lightest_[component_[a]].squared_weight) lightest_[component_[a]] = {weight, a, b};
  }

  void offer_neighbours() {
    for (Index a = 0; a < core_.size(); ++a) {
      for (const Index b : neighbours_[a]) {
        if (component_[a] == component_[b]) continue;
        offer(a, b, std::max(core_[a], core_[b]));
        offer(b, a, std::max(core_[a], core_[b]));
      }
    }
  }

  double to_beat(Index a) const { return lightest_[component_[a]].squared_weight; }

  void search_for_lighter() {
    const Points_view points = tree_.points();
    std::vector<Index> seekers;
    for (Index a = 0, last = no_index; a < core_.size(); ++a) {
      if (component_[a] == largest_ || floor_[a] >= to_beat(a)) continue;
      if (last != no_index && component_[last] == component_[a] && std::ranges::equal(points[last], points[a]))
        continue;
      last = a;
      seekers.push_back(a);
      if (seekers.size() < packet_size) continue;
      search_from(seekers);
      seekers.clear();
    }
    if (!seekers.empty()) search_from(seekers);
  }

  void search_from(std::span<const Index> seekers) {
    job_.poll();
    const Points_view points = tree_.points();
    packet_.load(tree_.frame(), seekers.size(), [&](std::size_t lane) { return points[seekers[lane]]; });
    const auto narrow = [&](std::size_t lane) {
      const Index a = seekers[lane];
      floor_[a] < to_beat(a) ? packet_.set_radius(lane, to_beat(a)) : packet_.close(lane);
    };
    const auto visit = [&](std::size_t lane, Index b) {
      const Index a = seekers[lane];
      if (component_[a] != component_[b] && core_[b] < to_beat(a)) {
        offer(a, b, std::max({core_[a], core_[b], squared_distance(points[a], points[b])}));
      }
      narrow(lane);
    };
    const auto has_strangers = [&](Index node, Lane_mask lanes) {
      for (; lanes != 0; lanes &= lanes - 1) {
        if (component_[seekers[std::countr_zero(lanes)]] != node_component_[node]) return true;
      }
      return false;
    };
    for (std::size_t lane = 0; lane < seekers.size(); ++lane) narrow(lane);
    tree_.search(packet_, visit, has_strangers);
    for (Index a : seekers) floor_[a] = std::max(floor_[a], to_beat(a));
  }

  Job& job_;
  Kd_tree tree_;
  Matrix<Index> neighbours_;  // each point's nearest, itself included
  std::vector<double> core_;
  std::vector<double> floor_;  // no edge from the point out of its component is lighter
  Disjoint_sets sets_;
  std::vector<Index> component_, node_component_;
  Index largest_ = 0;
  std::vector<Tree_edge> lightest_;  // by component
  Packet packet_;
};

}  // namespace

std::vector<Tree_edge> reachability_tree(Points_view points, std::size_t min_samples, Job& job) {
  return Boruvka(points, min_samples, job).run();
}

}  // namespace Gudhi::ext

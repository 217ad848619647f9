#include "mapper/src/questions/holes.h"

#include "common/src/containers/disjoint_sets.h"

namespace Gudhi::ext {
namespace {

std::vector<Index> sound_points_of(const Mapper_node& node, Surveyed_cloud& cloud) {
  std::vector<Index> points = take(cloud.space().points_of_rows(), node.members);
  sort_distinct(points);
  std::erase_if(points, [&](Index point) { return cloud.graph().is_noise(point); });
  return points;
}

// The nearest two points of two nodes.
struct Gap {
  double squared_width;
  Index from, to;
};

Gap gap_between(std::span<const Index> side, std::span<const Index> opposite, const Metric_space& space, Job& job) {
  const std::vector<Neighbour> nearest = space.nearest_among(opposite, side, job);
  const auto closest = std::ranges::min_element(nearest, {}, &Neighbour::squared_distance);
  return {closest->squared_distance(), side[closest - nearest.begin()], opposite[closest->point()]};
}

// Some of the points that lie on the way across a gap, such as those of other strands.
std::vector<Index> stepping_stones(const Gap& gap, Surveyed_cloud& cloud) {
  constexpr double max_detour = 1.1;
  constexpr std::size_t max_stones = 200;
  std::vector<double> from(cloud.space().size()), to(from.size());
  cloud.space().squared_distances(gap.from, from);
  cloud.space().squared_distances(gap.to, to);
  std::vector<Index> stones;
  for (Index point = 0; point < from.size(); ++point) {
    const bool is_on_the_way =
        std::sqrt(from[point]) + std::sqrt(to[point]) <= max_detour * std::sqrt(gap.squared_width);
    if (is_on_the_way && !cloud.graph().is_noise(point)) stones.push_back(point);
  }
  Random(0).shuffle(stones);
  stones.resize(std::min(stones.size(), max_stones));
  return stones;
}

// The square of the longest step that a crossing must take, by Prim's algorithm.
double squared_step_across(const Gap& gap, Surveyed_cloud& cloud, Job& job) {
  std::vector<std::pair<double, Index>> waiting{{infinity, gap.to}};
  for (Index stone : stepping_stones(gap, cloud)) waiting.emplace_back(infinity, stone);
  std::vector<double> distances(cloud.space().size());
  double longest = 0;
  for (Index reached = gap.from; reached != gap.to;) {
    job.poll();
    cloud.space().squared_distances(reached, distances);
    for (auto& [step, point] : waiting) step = std::min(step, distances[point]);
    const auto next = std::ranges::min_element(waiting);
    longest = std::max(longest, next->first);
    reached = next->second;
    waiting.erase(next);
  }
  return longest;
}

// Whether steps below this length lead from some point to all the nodes.
bool are_linked(std::span<const std::vector<Index>> nodes, const Neighbour_lists& lists, double squared_step) {
  Disjoint_sets linked(lists.rows());
  for (Index point = 0; point < lists.rows(); ++point) {
    for (const Neighbour neighbour : lists[point]) {
      if (neighbour.squared_distance() < squared_step) linked.unite(point, neighbour.point());
    }
  }
  std::vector<std::size_t> nodes_met(lists.rows());
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    for (Index point : nodes[node]) {
      std::size_t& met = nodes_met[linked.find(point)];
      if (met == node) ++met;
    }
  }
  return std::ranges::contains(nodes_met, nodes.size());
}

}  // namespace

bool has_hole(std::span<const Index> loop, const Mapper_complex& complex, Surveyed_cloud& cloud,
              const Neighbour_lists& lists, Job& job) {
  constexpr std::size_t crossings = 4;
  std::vector<std::vector<Index>> nodes;
  for (Index node : loop) nodes.push_back(sound_points_of(complex.nodes[node], cloud));
  std::erase_if(nodes, [](const auto& points) { return points.empty(); });
  const std::size_t half = nodes.size() / 2;
  double longest = 0;  // squared
  for (std::size_t place = 0; place < half; place += (half + crossings - 1) / crossings) {
    const Gap gap = gap_between(nodes[place], nodes[place + half], cloud.space(), job);
    longest = std::max(longest, squared_step_across(gap, cloud, job));
  }
  // Clearly shorter: a ball of that radius would hold half as many points.
  return are_linked(nodes, lists, longest * std::pow(0.25, 1 / cloud.graph().dimension()));
}

}  // namespace Gudhi::ext

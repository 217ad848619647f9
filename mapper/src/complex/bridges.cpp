#include "mapper/src/complex/bridges.h"

#include <map>

#include "mapper/src/complex/nerve.h"

namespace Gudhi::ext {
namespace {

// The intervals between two nodes, in the lens where they are furthest apart.
Index intervals_apart(const Mapper_node& a, const Mapper_node& b) {
  Index most = 0;
  for (std::size_t lens = 0; lens < a.patch.size(); ++lens)
    most = std::max(most, std::max(a.patch[lens], b.patch[lens]) - std::min(a.patch[lens], b.patch[lens]));
  return most;
}

// The nerve's vertices and edges, with a breadth-first search that goes on from where it stopped.
class Nerve_graph {
 public:
  explicit Nerve_graph(std::size_t nodes) : neighbours_(nodes), depths_(nodes, no_index) {}

  void join(Index a, Index b) {
    if (std::ranges::contains(neighbours_[a], b)) return;
    neighbours_[a].push_back(b);
    neighbours_[b].push_back(a);
    forget_search();
  }

  bool are_within(Index from, Index to, Index steps) {
    if (reached_.empty() || reached_.front() != from) {
      forget_search();
      reached_.push_back(from);
      depths_[from] = 0;
    }
    for (; depths_[to] == no_index && next_ < reached_.size() && depths_[reached_[next_]] < steps; ++next_) {
      for (Index other : neighbours_[reached_[next_]]) {
        if (depths_[other] != no_index) continue;
        depths_[other] = depths_[reached_[next_]] + 1;
        reached_.push_back(other);
      }
    }
    return depths_[to] <= steps;
  }

 private:
  void forget_search() {
    for (Index node : reached_) depths_[node] = no_index;
    reached_.clear();
    next_ = 0;
  }

  std::vector<std::vector<Index>> neighbours_;
  std::vector<Index> depths_, reached_;
  std::size_t next_ = 0;
};

// An edge of the graph between two nodes that have no point in common.
struct Bridge {
  Index apart;           // the two nodes' intervals
  std::size_t crowding;  // the nodes at the end that has fewer; with one, the bridge is an edge and not a triangle
  std::array<Index, 2> nodes, points;
  auto operator<=>(const Bridge&) const = default;
};

// The best bridge between each two nodes that the edges of the graph offer, shortest first.
std::vector<Bridge> offered_bridges(std::span<const Mapper_node> nodes, const Adjacency& nodes_at,
                                    const Neighbour_graph& graph, Job& job) {
  std::map<std::array<Index, 2>, Bridge> best;
  Pulse pulse(job);
  for (Index point = 0; point < graph.size(); ++point) {
    pulse();
    const auto own = nodes_at[point];
    for (Index other : graph.neighbours(point)) {
      const auto theirs = nodes_at[other];
      if (theirs.size() < own.size() || own.empty() || std::ranges::find_first_of(own, theirs) != own.end()) continue;
      Bridge bridge{no_index, 0, {}, {}};
      for (Index from : theirs) {
        for (Index to : own)
          bridge = std::min(bridge, {intervals_apart(nodes[from], nodes[to]), own.size(), {from, to}, {other, point}});
      }
      Bridge& kept = best.try_emplace(bridge.nodes, bridge).first->second;
      kept = std::min(kept, bridge);
    }
  }
  std::vector<Bridge> bridges;
  for (const auto& [ends, bridge] : best) bridges.push_back(bridge);
  std::ranges::sort(bridges);
  return bridges;
}

}  // namespace

void bridge_empty_overlaps(std::vector<Mapper_node>& nodes, const Metric_space& space, const Neighbour_graph& graph,
                           Job& job) {
  const auto points = space.points_of_rows();
  const Adjacency nodes_at(space.size(), [&](const auto& add) {
    std::vector<Index> last_node(space.size(), no_index);
    for (Index node = 0; node < nodes.size(); ++node) {
      for (Index row : nodes[node].members) {
        if (std::exchange(last_node[points[row]], node) != node) add(points[row], node);
      }
    }
  });
  const std::vector<Bridge> bridges = offered_bridges(nodes, nodes_at, graph, job);
  if (bridges.empty()) return;

  Nerve_graph nerve(nodes.size());
  for (const auto [a, b] : nerve_edges(nodes, points.size(), job)) nerve.join(a, b);
  // A point in many nodes, such as a hub that all bridges would take, spans a huge simplex.
  std::map<Index, std::vector<Index>> taken_by;
  const auto crowding = [&](Index point) { return nodes_at[point].size() + taken_by[point].size(); };
  for (const Bridge& bridge : bridges) {
    job.poll();
    // A bridge beside a path that is hardly longer would only add a false loop.
    if (nerve.are_within(bridge.nodes[0], bridge.nodes[1], bridge.apart + 2)) continue;
    const std::size_t end = crowding(bridge.points[0]) < crowding(bridge.points[1]) ? 0 : 1;
    const Index point = bridge.points[end], taker = bridge.nodes[1 - end];
    std::vector<Index>& members = nodes[taker].members;
    for (Index row : nodes[bridge.nodes[end]].members) {
      if (points[row] == point) members.insert(std::ranges::lower_bound(members, row), row);
    }
    for (Index node : nodes_at[point]) nerve.join(taker, node);
    for (Index node : taken_by[point]) nerve.join(taker, node);
    taken_by[point].push_back(taker);
  }
}

}  // namespace Gudhi::ext

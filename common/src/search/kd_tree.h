#pragma once

#include "common/src/runtime/job.h"
#include "common/src/search/cell_set.h"

namespace Gudhi::ext {

// The rows in an order that keeps neighbours together, so that runs of 32 make good packets.
std::vector<Index> spatial_order(Points_view points, Job& job);

// A kd-tree that a whole packet walks at once. In high dimension it turns into a plain scan at SIMD speed.
// Points are known by their place in the tree's order.
class Kd_tree {
 public:
  struct Node {
    Index begin, end;
    Index right = 0;  // the left child is the next node
    Index axis = 0;
    bool is_leaf() const { return right == 0; }
  };

  Kd_tree(Points_view points, Job& job);

  const Frame& frame() const { return cells_.frame(); }
  Points_view points() const { return cells_.vertices(); }
  // The row of the original points at each place.
  const std::vector<Index>& rows() const { return rows_; }
  const std::vector<Node>& nodes() const { return nodes_; }

  // Calls visit(lane, place) as Cell_set::visit_near does, nearby leaves first.
  // It skips a node when wanted(node, the lanes that reach it) is false.
  template <class Visit, class Wanted>
  void search(const Packet& packet, const Visit& visit, const Wanted& wanted, Index number = 0) const {
    const auto shrink = static_cast<float>(1 - frame().tolerance);
    const Lane_mask near = lanes_near_box(packet.floats(), boxes_[number].data(), shrink, packet.limits());
    if (near == 0 || !wanted(number, near)) return;
    const Node& node = nodes_[number];
    if (node.is_leaf()) return cells_.visit_near_vertices(packet, node.begin, node.end, visit);
    const bool left_first = packet.floats().coordinates[node.axis][packet.size() / 2] < boxes_[node.right][node.axis];
    search(packet, visit, wanted, left_first ? number + 1 : node.right);
    search(packet, visit, wanted, left_first ? node.right : number + 1);
  }

  template <class Visit>
  void search(const Packet& packet, const Visit& visit) const {
    search(packet, visit, [](Index, Lane_mask) { return true; });
  }

  // For the packet of the tree's own points from this place on: radii that hold `count` of the points around them.
  // Without those, a search would measure several times as many on its way in.
  void narrow_to_nearest(Packet& packet, std::size_t first, std::size_t count) const {
    const std::size_t span = (frame().dimension() <= 8 ? 4 : count) / 2 * packet_size;
    const std::size_t begin = first - std::min(first, span),
                      end = std::min(points().rows(), first + packet_size + span);
    cells_.narrow_to_nearest(packet, static_cast<Index>(begin), static_cast<Index>(end), count);
  }

 private:
  void add_node(Index begin, Index end);

  std::vector<Index> rows_;
  Cell_set cells_;
  std::vector<Node> nodes_;
  Matrix<float> boxes_;
};

}  // namespace Gudhi::ext

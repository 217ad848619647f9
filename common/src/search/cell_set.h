#pragma once

#include <compare>

#include "common/src/search/packet.h"

namespace Gudhi::ext {

// A vertex or an edge. Vertices order before edges, which is the rule for ties in distance.
struct Cell {
  bool is_edge = false;
  Index index = no_index;
  auto operator<=>(const Cell&) const = default;
};

// The place on a cell that is nearest to a query.
struct Foot {
  double squared_distance = infinity;
  Cell cell;
  double t = 0;  // from an edge's first end to its second

  bool beats(const Foot& other) const {
    return squared_distance < other.squared_distance ||
           (squared_distance == other.squared_distance && cell < other.cell);
  }
};

using Lane_feet = std::array<Foot, packet_size>;
using Edge = std::array<Index, 2>;

// Points and segments between them, ready for exact nearest-cell searches. Removal leaves the other numbers as they
// are.
class Cell_set {
 public:
  Cell_set(Frame frame, Points_view vertices, std::span<const Edge> edges = {});

  const Frame& frame() const { return frame_; }
  Points_view vertices() const { return vertices_; }
  std::span<const Edge> edges() const { return edges_; }
  double squared_length(Index edge) const { return squared_lengths_[edge]; }
  bool contains(Cell cell) const;

  // A set of these edges alone: edge i joins its vertices 2i and 2i + 1.
  Cell_set copy_of_edges(std::span<const Edge> edges) const;

  Index add_vertex(Point position);
  Index add_edge(Edge ends);
  void remove(Cell cell);
  // After changing a position, refresh the vertex and then its edges.
  std::span<double> position(Index vertex) { return vertices_[vertex]; }
  void refresh(Cell cell);

  // The foot on an edge is one of its vertices unless it lies strictly inside.
  Foot foot(Point query, Cell cell) const;

  // Each lane's nearest foot. Returns the lanes that got one: those with no cell within their radius may not.
  Lane_mask find_nearest(const Packet& packet, Lane_feet& feet, bool with_edges = true) const;
  // The same for vertices alone, and faster for skipping the distances.
  void find_nearest_vertices(const Packet& packet, std::span<Index> nearest) const;

  // Calls visit(lane, cell) for every cell within a lane's radius, and for a few just beyond. An edge is left out only
  // where one of its ends is as near. The visitor may shrink radii, but not start another search.
  template <class Visit>
  void visit_near(const Packet& packet, const Visit& visit) const {
    const auto decode = [&](std::size_t lane, Index number) { visit(lane, cell_of(number)); };
    visit_bounds_below(packet.floats(), floats(true), packet.limits(), false, std::cref(decode));
  }
  // The same over the vertices from `begin` to `end`, which start on a whole tile.
  template <class Visit>
  void visit_near_vertices(const Packet& packet, Index begin, Index end, const Visit& visit) const {
    const auto decode = [&](std::size_t lane, Index number) { visit(lane, begin + number); };
    visit_bounds_below(packet.floats(), floats_of_vertices(begin, end), packet.limits(), false, std::cref(decode));
  }
  // Gives each lane a radius that holds at least `count` of these vertices, and not many more, without measuring any.
  void narrow_to_nearest(Packet& packet, Index begin, Index end, std::size_t count) const;

 private:
  Cell_floats floats_of_vertices(Index begin, Index end) const {
    return {&coordinates_[begin * frame_.dimension()], &norms_[begin], end - begin, {}};
  }
  Cell cell_of(Index number) const {
    const auto count = static_cast<Index>(vertices_.rows());
    return number < count ? Cell{false, number} : Cell{true, number - count};
  }
  Cell_floats floats(bool with_edges) const;
  void pad_floats();
  void settle(const Packet& packet, const Least_bounds& bounds, Lane_mask lanes, bool with_edges,
              Lane_feet& feet) const;

  Frame frame_;
  Points vertices_;
  std::vector<Edge> edges_;
  std::vector<double> squared_lengths_;
  std::vector<float> coordinates_, norms_;
  std::vector<Edge_floats> edge_floats_;
};

}  // namespace Gudhi::ext

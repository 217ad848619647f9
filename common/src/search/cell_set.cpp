// The search is exact because every float that it prunes by is a true lower bound. In the frame's units, write x for
// the query, u for 2^-24, and T for the frame's tolerance. The kernels estimate E(v) = |x - v|^2 - |x|^2, and their
// round-off is below T (|x|^2 + |v|^2), as Frame derives. A vertex's stored norm is short by T |v|^2, so its bound
// B(v) satisfies
//
//     B(v) - T |x|^2  <  E(v)  <  B(v) + T |x|^2 + 2 T |v|^2.                                                    (1)
//
// The query's share is in its packet: T |x|^2 in each limit, and 2 T |x|^2 as the margin on a difference of two bounds.
// The cells' shares are below.

#include "common/src/search/cell_set.h"

#include <bit>

namespace Gudhi::ext {
namespace {

constexpr float absent = std::numeric_limits<float>::infinity();
// SPINE's definition: a shorter edge counts as its first end.
constexpr double min_squared_length = 1e-12;

// The term 2 T |v|^2 of (1), from the stored norm (1 - T) |v|^2. T is below 1/3 up to the limit on the dimension.
double vertex_slack(const Frame& frame, float stored_norm) { return 3 * frame.tolerance * stored_norm; }

// The floats of an edge (a, b) of squared length L. Write M for the larger of |a|^2 and |b|^2, so that L <= 4 M.
Edge_floats floats_of_edge(const Frame& frame, Edge ends, double squared_length, float larger_stored_norm) {
  // Nothing is known of an edge with a clamped end, so it is always measured.
  if (Frame::may_be_clamped(larger_stored_norm))
    return {
        .a = ends[0], .b = ends[1], .length = 1, .half_inverse = 0.5, .reach = absent, .slack = absent, .dip = absent};

  // The edge's bound falls as L grows, so L is rounded up: 8 u covers its conversion, and the subtraction that is
  // compared with `reach`. The last term keeps its inverse finite.
  const double length = squared_length * square(frame.scale) * (1 + 0x1p-21) + 1e-30;

  // The foot is inside the edge only if |E(a) - E(b)| < L. By (1), B(a) - B(b) is within 2 T |x|^2 + 2 T M of that
  // difference. The first term is the query's margin.
  const double reach = length + vertex_slack(frame, larger_stored_norm);

  // The kernel evaluates B(a) - t (B(a) - B(b) + L - t L) at its least t, which is a bound in exact arithmetic. Its
  // five roundings inside the product lose at most 7 u L <= 28 u M, and the two outside it 2 u (|x|^2 + 2 M). An
  // inexact t costs only to second order. T >= 35 u covers the 32 u M; the query's part is in what Frame leaves spare.
  const double slack = frame.tolerance * larger_stored_norm;

  // E at t is (1 - t) E(a) + t E(b) - t (1 - t) L, so at most L / 4 below the nearer end's. This bound takes one
  // subtraction, which the slack of the seven roundings above more than covers.
  const double dip = length / 4 + slack;

  return {.a = ends[0],
          .b = ends[1],
          .length = static_cast<float>(length),
          .half_inverse = static_cast<float>(0.5 / length),
          .reach = static_cast<float>(reach),
          .slack = static_cast<float>(slack),
          .dip = static_cast<float>(dip)};
}

}  // namespace

Cell_set::Cell_set(Frame frame, Points_view vertices, std::span<const Edge> edges)
    : frame_(std::move(frame)), vertices_(vertices) {
  pad_floats();
  for (Index vertex = 0; vertex < vertices.rows(); ++vertex) refresh({false, vertex});
  for (const Edge& edge : edges) add_edge(edge);
}

void Cell_set::pad_floats() {
  const std::size_t padded = (vertices_.rows() + vertex_tile - 1) / vertex_tile * vertex_tile;
  coordinates_.resize(padded * frame_.dimension());
  norms_.resize(padded, absent);
}

bool Cell_set::contains(Cell cell) const {
  return cell.is_edge ? edge_floats_[cell.index].reach != -absent : norms_[cell.index] != absent;
}

Cell_set Cell_set::copy_of_edges(std::span<const Edge> edges) const {
  Cell_set copy(frame_, {nullptr, 0, frame_.dimension()});
  for (const auto [a, b] : edges) copy.add_edge({copy.add_vertex(vertices_[a]), copy.add_vertex(vertices_[b])});
  return copy;
}

Index Cell_set::add_vertex(Point position) {
  const auto vertex = static_cast<Index>(vertices_.rows());
  vertices_.append(position);
  pad_floats();
  refresh({false, vertex});
  return vertex;
}

Index Cell_set::add_edge(Edge ends) {
  const auto edge = static_cast<Index>(edges_.size());
  edges_.push_back(ends);
  squared_lengths_.emplace_back();
  edge_floats_.emplace_back();
  refresh({true, edge});
  return edge;
}

void Cell_set::remove(Cell cell) {
  if (cell.is_edge) {
    edge_floats_[cell.index].reach = -absent;
  } else {
    norms_[cell.index] = absent;
  }
}

void Cell_set::refresh(Cell cell) {
  if (!cell.is_edge) {
    const Point position = vertices_[cell.index];
    float* row = &coordinates_[cell.index * position.size()];
    for (std::size_t i = 0; i < position.size(); ++i) row[i] = static_cast<float>(-2 * frame_.convert(position, i));
    double norm = squared_distance(position, frame_.origin) * square(frame_.scale);
    if (Frame::may_be_clamped(norm))
      norm = sum_of(position.size(), [&](std::size_t i) { return square(frame_.convert(position, i)); });
    norms_[cell.index] = static_cast<float>(norm * (1 - frame_.tolerance));  // short by T |v|^2
    return;
  }
  const auto [a, b] = edges_[cell.index];
  squared_lengths_[cell.index] = squared_distance(vertices_[a], vertices_[b]);
  edge_floats_[cell.index] =
      floats_of_edge(frame_, {a, b}, squared_lengths_[cell.index], std::max(norms_[a], norms_[b]));
}

Foot Cell_set::foot(Point query, Cell cell) const {
  const auto at_vertex = [&](Index vertex) {
    return Foot{squared_distance(query, vertices_[vertex]), {false, vertex}};
  };
  if (!cell.is_edge) return at_vertex(cell.index);
  const auto [first, second] = edges_[cell.index];
  const double length = squared_lengths_[cell.index];
  if (length < min_squared_length) return at_vertex(first);
  const Point a = vertices_[first], b = vertices_[second];
  const double t = sum_of(query.size(), [&](std::size_t i) { return (query[i] - a[i]) * (b[i] - a[i]); }) / length;
  if (t <= 0) return at_vertex(first);
  if (t >= 1) return at_vertex(second);
  return {sum_of(query.size(), [&](std::size_t i) { return square(query[i] - a[i] - t * (b[i] - a[i])); }), cell, t};
}

Cell_floats Cell_set::floats(bool with_edges) const {
  return {coordinates_.data(), norms_.data(), vertices_.rows(), {edge_floats_.data(), with_edges ? edges_.size() : 0}};
}

// The cell with the lowest bound is the nearest unless another's bound undercuts its true distance.
void Cell_set::settle(const Packet& packet, const Least_bounds& bounds, Lane_mask lanes, bool with_edges,
                      Lane_feet& feet) const {
  Lane_floats limits;
  limits.fill(Packet::closed);
  bool contested = false;
  for (; lanes != 0; lanes &= lanes - 1) {
    const std::size_t lane = std::countr_zero(lanes);
    feet[lane] = foot(packet[lane], cell_of(bounds.cell[lane]));
    const float limit = packet.limit(lane, feet[lane].squared_distance);
    if (bounds.second[lane] < limit) {
      limits[lane] = limit;
      contested = true;
    }
  }
  if (!contested) return;
  const auto challenge = [&](std::size_t lane, Index number) {
    const Foot other = foot(packet[lane], cell_of(number));
    if (!other.beats(feet[lane])) return;
    feet[lane] = other;
    limits[lane] = packet.limit(lane, other.squared_distance);
  };
  visit_bounds_below(packet.floats(), floats(with_edges), limits, true, std::cref(challenge));
}

Lane_mask Cell_set::find_nearest(const Packet& packet, Lane_feet& feet, bool with_edges) const {
  Least_bounds bounds;
  const Lane_mask in_range = find_least_bounds(packet.floats(), floats(with_edges), packet.limits(), bounds);
  if (in_range != 0) settle(packet, bounds, in_range, with_edges, feet);
  return in_range;
}

// With |v|^2 <= 2 |x|^2 + 2 |x - v|^2, (1) gives (1 - 4 T) |x - v|^2 < B(v) + |x|^2 + 5 T |x|^2. The margin is 2 T
// |x|^2, and a fourth one covers the rounding of the norm.
void Cell_set::narrow_to_nearest(Packet& packet, Index begin, Index end, std::size_t count) const {
  if (count > max_ranked_bounds || 8 * frame_.tolerance > 1) return;
  Lane_floats bounds;
  find_ranked_bounds(packet.floats(), floats_of_vertices(begin, end), count, bounds);
  for (std::size_t lane = 0; lane < packet.size(); ++lane) {
    const double norm = packet.floats().norms[lane], margin = packet.floats().margins[lane];
    const double reach = (bounds[lane] + norm + 4 * margin) / (1 - 4 * frame_.tolerance);
    // A neighbour's distance is rounded to seven digits, so one just beyond may still tie.
    if (!Frame::may_be_clamped(2 * (norm + reach))) packet.set_radius(lane, reach * (1 + 1e-6) / square(frame_.scale));
  }
}

// By (1), the vertex v with the least bound is the nearest if every other bound is more than 2 T |x|^2 + 2 T |v|^2
// above its own.
void Cell_set::find_nearest_vertices(const Packet& packet, std::span<Index> nearest) const {
  Least_bounds bounds;
  find_least_bounds(packet.floats(), floats(false), packet.limits(), bounds);
  const auto vertex_error = static_cast<float>(vertex_slack(frame_, 1));
  Lane_mask unsure = 0;
  for (std::size_t lane = 0; lane < packet.size(); ++lane) {
    nearest[lane] = bounds.cell[lane];
    const float error = packet.floats().margins[lane] + vertex_error * norms_[nearest[lane]];
    const bool is_clear = bounds.second[lane] - bounds.least[lane] > error;
    unsure |= Lane_mask{!is_clear || Frame::may_be_clamped(norms_[nearest[lane]])} << lane;
  }
  if (unsure == 0) return;
  Lane_feet feet;
  settle(packet, bounds, unsure, false, feet);
  for (; unsure != 0; unsure &= unsure - 1) {
    const int lane = std::countr_zero(unsure);
    nearest[lane] = feet[lane].cell.index;
  }
}

}  // namespace Gudhi::ext

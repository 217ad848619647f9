#pragma once

#include "common/src/numeric/geometry.h"
#include "common/src/search/bound_kernels.h"

namespace Gudhi::ext {

// The shift and scaling that bring a point set into the range where single precision works best.
struct Frame {
  explicit Frame(Points_view points);

  std::size_t dimension() const { return origin.size(); }
  double convert(Point point, std::size_t axis) const {
    return std::clamp((point[axis] - origin[axis]) * scale, -far, far);
  }
  // By the squared norm of what a point was converted to.
  static bool may_be_clamped(double norm) { return norm >= 0.25 * far * far; }

  // The points span this. It is high in the range of floats, so that beside a far point the squared distances of the
  // others do not underflow. Points that are more than `max_reach` times as far out as most do not count.
  static constexpr double width = 0x1p33, max_reach = 1e20;
  // Coordinates are clamped to this, so that their squares are finite. That brings no two points further apart, so a
  // lower bound on their distance still is one.
  static constexpr double far = 1e15;
  std::vector<double> origin;
  double scale = 1;
  // A float expansion of |x - v|^2 is off by less than tolerance * (|x|^2 + |v|^2). In units of 2^-24 (|x|^2 + |v|^2),
  // and in dimension d: rounding the coordinates and their products costs 3, and rounding |v|^2 costs 1; the d
  // additions cost d on |x|^2 and 2 d on |v|^2; summing |x|^2 costs d + 2 on it. That is at most 2 d + 5, and 3 d + 32
  // leaves the rest spare, for terms of second order, the rounding of a limit and the query's part in an edge's bound.
  static double tolerance_in(std::size_t dimension) { return (3 * static_cast<double>(dimension) + 32) * 0x1p-24; }
  double tolerance;
};

template <class T>
using Lane_values = std::array<T, packet_size>;

// Up to 32 queries, one per SIMD lane, each with a radius beyond which it wants nothing.
// The points must outlive the packet.
class Packet {
 public:
  // Lane i gets point_at(i), with an infinite radius.
  template <class Point_at>
  void load(const Frame& frame, std::size_t count, const Point_at& point_at) {
    size_ = count;
    for (std::size_t lane = 0; lane < count; ++lane) points_[lane] = point_at(lane).data();
    convert(frame);
  }
  void load(const Frame& frame, Points_view points) {
    load(frame, points.rows(), [&](std::size_t lane) { return points[lane]; });
  }

  std::size_t size() const { return size_; }
  Point operator[](std::size_t lane) const { return {points_[lane], floats_.coordinates.size()}; }

  void set_radius(std::size_t lane, double squared_radius) { limits_[lane] = limit(lane, squared_radius); }
  void narrow(std::size_t lane, double squared_radius) {
    limits_[lane] = std::min(limits_[lane], limit(lane, squared_radius));
  }
  void set_radii(const Lane_values<double>& squared_radii) {
    for (std::size_t lane = 0; lane < packet_size; ++lane) set_radius(lane, squared_radii[lane]);
    std::fill(limits_.begin() + size_, limits_.end(), closed);
  }
  void close(std::size_t lane) { limits_[lane] = closed; }

  // Every cell within this radius of the lane's point has a bound below the limit.
  float limit(std::size_t lane, double squared_radius) const {
    const double limit = squared_radius * radius_scale_ + offsets_[lane];
    return static_cast<float>(std::min(limit, double{std::numeric_limits<float>::max()}));
  }
  const Lane_floats& limits() const { return limits_; }
  const Query_floats& floats() const { return floats_; }

  static constexpr float closed = -std::numeric_limits<float>::infinity();

 private:
  void convert(const Frame& frame);

  Query_floats floats_;
  Lane_floats limits_{};
  Lane_points points_{};
  Lane_values<double> offsets_{};
  double radius_scale_ = 1;
  std::size_t size_ = 0;
};

// Packets over the given rows, for points that are searched from again and again.
std::vector<Packet> make_packets(const Frame& frame, Points_view points, std::span<const Index> rows);

}  // namespace Gudhi::ext

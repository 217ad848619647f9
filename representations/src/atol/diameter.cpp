#include "representations/src/atol/diameter.h"

#include "common/src/search/kd_tree.h"

namespace Gudhi::ext {

Farthest farthest_from(Point from, const Pool& pool, Job& job) {
  const auto add = [&](Farthest& best, const Weighted_points<>& piece, std::size_t) {
    for (std::size_t i = 0; i < piece.size(); ++i) {
      const Point point = piece.points[i];
      const double distance = squared_distance(from, point);
      if (distance > best.squared_distance) best = {distance, {point.begin(), point.end()}};
    }
  };
  return pool.reduce(job, Farthest{}, add, [](Farthest& best, const Farthest& other) {
    if (other.squared_distance > best.squared_distance) best = other;
  });
}

Points points_beyond(Point middle, double radius, const Pool& pool, Job& job) {
  const auto add = [&](Weighted_points<>& outer, const Weighted_points<>& piece, std::size_t) {
    for (std::size_t i = 0; i < piece.size(); ++i) {
      if (squared_distance(middle, piece.points[i]) >= square(radius)) outer.append(piece.points[i], 1);
    }
  };
  const auto merge = [](Weighted_points<>& outer, const Weighted_points<>& more) { outer.append(more); };
  const Weighted_points<> outer = pool.reduce(job, Weighted_points<>(pool.dimension()), add, merge);
  return distinct_points(Pool(outer), outer.size(), job).points;
}

double diameter_of(const Pool& pool, Job& job) {
  const Moments& moments = pool.moments(job);
  if (moments.box.spread() == 0) return 0;
  const std::vector<double> middle = moments.box.middle();
  const Farthest rim = farthest_from(middle, pool, job);
  double best = farthest_from(rim.point, pool, job).squared_distance;

  Points outer = points_beyond(middle, least_radius(std::sqrt(best), rim), pool, job);
  for (std::size_t i = 0; i < outer.rows(); ++i) add_scaled(outer[i], -1, middle);

  // |x - v|^2 = 2|x|^2 + 2|v|^2 - |-x - v|^2, so a far partner of x is a near neighbour of its mirror image.
  const Kd_tree tree(outer, job);
  Packet packet;
  for (std::size_t begin = 0; begin < tree.points().rows(); begin += packet_size) {
    job.poll();
    const Points_view points = tree.points().slice(begin, std::min(tree.points().rows(), begin + packet_size));
    Points mirrored(points.rows(), points.cols());
    add_scaled(mirrored.values(), -1, points.values());
    packet.load(tree.frame(), mirrored);
    const auto narrow = [&](std::size_t lane) {
      packet.set_radius(lane, 2 * (dot(points[lane], points[lane]) + rim.squared_distance) - best * (1 - 1e-12));
    };
    for (std::size_t lane = 0; lane < packet.size(); ++lane) narrow(lane);
    tree.search(packet, [&](std::size_t lane, Index place) {
      best = std::max(best, squared_distance(points[lane], tree.points()[place]));
      narrow(lane);
    });
  }
  return std::sqrt(best);
}

}  // namespace Gudhi::ext

#include "representations/src/atol/spacing.h"

#include "common/src/search/kd_tree.h"

namespace Gudhi::ext {

// A diagram computed in double precision has lost a few digits. Single precision has only its last two bits to spare.
Round_off::Round_off(const Pool& pool)
    : share_(pool.has_floats() ? 4 * std::numeric_limits<float>::epsilon() : 1e-12) {}

double Round_off::around(Point point) const { return share_ * std::sqrt(dot(point, point)); }

std::vector<Spacing> spacing_of(Points_view centers, const Round_off& round_off, Job& job) {
  const Kd_tree tree(centers, job);
  std::vector<Spacing> spacings(centers.rows());
  Packet packet;
  for (std::size_t begin = 0; begin < centers.rows(); begin += packet_size) {
    job.poll();
    packet.load(tree.frame(), tree.points().slice(begin, std::min(centers.rows(), begin + packet_size)));
    std::array<double, packet_size> squared_noise{};
    for (std::size_t lane = 0; lane < packet.size(); ++lane) {
      const Index row = tree.rows()[begin + lane];
      spacings[row].first_in_place = row;
      squared_noise[lane] = square(round_off.around(centers[row]));
    }
    tree.search(packet, [&](std::size_t lane, Index place) {
      Spacing& spacing = spacings[tree.rows()[begin + lane]];
      const double distance = squared_distance(packet[lane], tree.points()[place]);
      if (distance <= squared_noise[lane]) {
        spacing.first_in_place = std::min(spacing.first_in_place, tree.rows()[place]);
      } else if (distance < spacing.gap) {
        spacing.gap = distance;
        packet.set_radius(lane, distance);
      }
    });
  }
  for (Spacing& spacing : spacings) spacing.gap = std::sqrt(spacing.gap);
  return spacings;
}

}  // namespace Gudhi::ext

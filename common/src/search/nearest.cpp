#include "common/src/search/nearest.h"

namespace Gudhi::ext {

std::vector<Index> nearest_centers(const Cell_set& centers, Points_view points) {
  std::vector<Index> nearest(points.rows());
  Packet packet;
  for (std::size_t begin = 0; begin < points.rows(); begin += packet_size) {
    packet.load(centers.frame(), points.slice(begin, std::min(points.rows(), begin + packet_size)));
    centers.find_nearest_vertices(packet, std::span(nearest).subspan(begin));
  }
  return nearest;
}

std::vector<Index> nearest_centers(Points_view centers, Points_view points) {
  return nearest_centers(Cell_set(Frame(centers), centers), points);
}

std::vector<Foot> find_feet(const Cell_set& cells, Points_view points, std::span<const Index> rows, Job& job) {
  std::vector<Foot> result(rows.size());
  for_each_packet(cells.frame(), points, rows, job, [&](std::size_t first, const Packet& packet) {
    Lane_feet feet;
    cells.find_nearest(packet, feet);
    std::copy_n(feet.begin(), packet.size(), &result[first]);
  });
  return result;
}

}  // namespace Gudhi::ext

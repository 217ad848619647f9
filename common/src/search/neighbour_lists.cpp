#include "common/src/search/neighbour_lists.h"

#include "common/src/runtime/errors.h"
#include "common/src/search/nearest.h"

namespace Gudhi::ext {

Neighbour_lists nearest_neighbours(const Kd_tree& tree, std::size_t count, Job& job, bool advances) {
  const Points_view points = tree.points();
  require(points.rows() <= Neighbour::max_points, "got ", points.rows(), " points, past the limit of ",
          Neighbour::max_points);
  const std::span<const Index> rows = tree.rows();
  Neighbour_lists lists(points.rows(), count);
  job.for_blocks(points.rows(), packet_size, [&](std::size_t begin, std::size_t end) {
    thread_local Packet packet;
    packet.load(tree.frame(), points.slice(begin, end));
    tree.narrow_to_nearest(packet, begin, count);
    tree.search(packet, [&, &packet = packet](std::size_t lane, Index place) {
      offer_neighbour(packet, lane, points[place], rows[place], lists[rows[begin + lane]]);
    });
    if (advances) job.advance(end - begin);
  });
  return lists;
}

Neighbour_lists nearest_rows(const Kd_tree& tree, Points_view queries, std::size_t count, Job& job) {
  const std::vector<Index> order = spatial_order(queries, job);
  Neighbour_lists lists(queries.rows(), count);
  for_each_packet(tree.frame(), queries, order, job, [&](std::size_t first, Packet& packet) {
    tree.search(packet, [&](std::size_t lane, Index place) {
      offer_neighbour(packet, lane, tree.points()[place], tree.rows()[place], lists[order[first + lane]]);
    });
  });
  return lists;
}

}  // namespace Gudhi::ext

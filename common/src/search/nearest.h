// Searches of a Cell_set from any number of points.
#pragma once

#include "common/src/runtime/job.h"
#include "common/src/search/cell_set.h"

namespace Gudhi::ext {

// A point equally near two centres goes to the lower number.
std::vector<Index> nearest_centers(const Cell_set& centers, Points_view points);
std::vector<Index> nearest_centers(Points_view centers, Points_view points);

// The nearest foot for each of the rows.
std::vector<Foot> find_feet(const Cell_set& cells, Points_view points, std::span<const Index> rows, Job& job);

// Calls use(first place, packet) for each packet of the rows.
template <class Use>
void for_each_packet(const Frame& frame, Points_view points, std::span<const Index> rows, Job& job, const Use& use) {
  job.for_blocks(rows.size(), 8 * packet_size, [&](std::size_t begin, std::size_t end) {
    Packet packet;
    for (; begin < end; begin += packet_size) {
      packet.load(frame, std::min(packet_size, end - begin),
                  [&](std::size_t lane) { return points[rows[begin + lane]]; });
      use(begin, packet);
    }
  });
}

}  // namespace Gudhi::ext

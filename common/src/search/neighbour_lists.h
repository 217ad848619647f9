#pragma once

#include <bit>

#include "common/src/search/kd_tree.h"

namespace Gudhi::ext {

// A point's number and its squared distance in one double, so that neighbours order by distance and then by number.
// The distance keeps seven digits: those that tie but for round-off still tie, and a change of units changes no list.
class Neighbour {
 public:
  static constexpr Index max_points = (1U << 29) - 1;

  Neighbour() = default;
  Neighbour(double squared_distance, Index point)
      : key_(std::bit_cast<double>(((std::bit_cast<std::uint64_t>(squared_distance) + mask / 2) & ~mask) | point)) {}

  Index point() const { return static_cast<Index>(std::bit_cast<std::uint64_t>(key_) & mask); }
  double squared_distance() const { return std::bit_cast<double>(std::bit_cast<std::uint64_t>(key_) & ~mask); }
  // No point past this squared distance comes before this one.
  double bound() const { return squared_distance() * (1 + 0x1p-22); }

  // Puts this in its place in a sorted list, if it comes before the last, and returns whether it did.
  bool insert_into(std::span<Neighbour> list) const {
    const double key = key_;
    if (key >= list.back().key_) return false;
    // Without a branch, which could not be predicted.
    for (std::size_t i = list.size() - 1; i > 0; --i)
      list[i].key_ = std::min(list[i].key_, std::max(list[i - 1].key_, key));
    list[0].key_ = std::min(list[0].key_, key);
    return true;
  }

 private:
  static constexpr std::uint64_t mask = max_points;
  double key_ = infinity;
};

// A row for each point: its nearest points in increasing distance, with itself or an equal point first.
using Neighbour_lists = Matrix<Neighbour>;

// Fills a list from the squared distances to all the points.
inline void keep_nearest(std::span<const double> distances, std::span<Neighbour> list) {
  std::ranges::fill(list, Neighbour());
  for (Index point = 0; point < distances.size(); ++point) Neighbour(distances[point], point).insert_into(list);
}

// Takes a point into the list of one lane, and narrows that lane's search.
inline void offer_neighbour(Packet& packet, std::size_t lane, Point point, Index number, std::span<Neighbour> list) {
  if (!Neighbour(squared_distance(packet[lane], point), number).insert_into(list)) return;
  const double bound = list.back().bound();
  bound > 0 ? packet.narrow(lane, bound) : packet.close(lane);
}

// The exact lists of the tree's points, which go by their rows and not by their places. With `advances`, each
// point is a step of the job's stage.
Neighbour_lists nearest_neighbours(const Kd_tree& tree, std::size_t count, Job& job, bool advances = false);

// A list for each query.
Neighbour_lists nearest_rows(const Kd_tree& tree, Points_view queries, std::size_t count, Job& job);

}  // namespace Gudhi::ext

#include "mapper/src/spine/model/matching.h"

#include <bit>

namespace Gudhi::ext::spine {
namespace {

// Searches one class after the other, no further than each lane's nearest class so far. A lane's own class, if it has
// one, is searched to any distance, and does not compete: own_of(lane) takes its foot.
template <class Nearest_of, class Own_of>
void search_classes(const Class_graphs& graphs, Packet& packet, bool with_edges, const Lane_values<double>& own_labels,
                    const Nearest_of& nearest_of, const Own_of& own_of) {
  for (std::size_t lane = 0; lane < packet.size(); ++lane) nearest_of(lane) = {};
  // With many classes, most are near no lane. What each costs all the same is in loops that the compiler vectorises.
  Lane_values<double> least, radii;
  least.fill(infinity);
  Lane_feet feet;
  for (int label = 0; label < std::ssize(graphs); ++label) {
    const Class_scale scale = graphs[label].scale;
    for (std::size_t lane = 0; lane < packet_size; ++lane)
      radii[lane] = scale.inverse(least[lane]) + (own_labels[lane] == label ? infinity : 0);
    packet.set_radii(radii);
    for (Lane_mask found = graphs[label].cells().find_nearest(packet, feet, with_edges); found != 0;
         found &= found - 1) {
      const std::size_t lane = std::countr_zero(found);
      feet[lane].squared_distance = scale(feet[lane].squared_distance);
      if (own_labels[lane] == label) {
        own_of(lane) = feet[lane];
      } else if (feet[lane].squared_distance < least[lane]) {
        least[lane] = feet[lane].squared_distance;
        nearest_of(lane) = {feet[lane], label};
      }
    }
  }
}

}  // namespace

void find_winners(const Class_graphs& graphs, Packet& packet, std::span<Match> winners, bool with_edges) {
  const auto winner_of = [&](std::size_t lane) -> Match& { return winners[lane]; };
  Lane_values<double> no_labels;
  no_labels.fill(-1);
  search_classes(graphs, packet, with_edges, no_labels, winner_of,
                 [&](std::size_t lane) -> Foot& { return winners[lane].foot; });
}

std::vector<Match> find_winners(const Class_graphs& graphs, Points_view points, std::span<const Index> rows, Job& job) {
  std::vector<Match> winners(rows.size());
  for_each_packet(graphs.front().cells().frame(), points, rows, job, [&](std::size_t first, Packet& packet) {
    find_winners(graphs, packet, std::span(winners).subspan(first));
  });
  return winners;
}

void find_margins(const Class_graphs& graphs, Packet& packet, std::span<Margin> margins, bool with_edges) {
  const auto rival_of = [&](std::size_t lane) -> Match& { return margins[lane].rival; };
  const auto own_of = [&](std::size_t lane) -> Foot& { return margins[lane].own.foot; };
  Lane_values<double> own_labels{};
  for (std::size_t lane = 0; lane < packet.size(); ++lane) own_labels[lane] = margins[lane].own.label;
  search_classes(graphs, packet, with_edges, own_labels, rival_of, own_of);
}

std::vector<Margin> find_margins(const Class_graphs& graphs, Points_view points, std::span<const Index> rows,
                                 const std::function<int(Index)>& label_of, Job& job) {
  std::vector<Margin> margins(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) margins[i].own.label = label_of(rows[i]);
  for_each_packet(graphs.front().cells().frame(), points, rows, job, [&](std::size_t first, Packet& packet) {
    find_margins(graphs, packet, std::span(margins).subspan(first));
  });
  return margins;
}

double errors_in(std::span<const Margin> margins, const Training_set& data, std::span<const Index> rows) {
  return sum_of(rows.size(), [&](std::size_t i) { return margins[i].is_correct() ? 0 : data.weights[rows[i]]; });
}

}  // namespace Gudhi::ext::spine

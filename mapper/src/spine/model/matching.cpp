#include "mapper/src/spine/model/matching.h"

namespace Gudhi::ext::spine {
namespace {

// Searches one class after the other, no further than each lane's nearest class so far. own_of(lane, label) may point
// to a foot that takes this class's result, at any distance, which then does not compete.
template <class Nearest_of, class Own_of>
void search_classes(const Class_graphs& graphs, Packet& packet, bool with_edges, const Nearest_of& nearest_of,
                    const Own_of& own_of) {
  for (std::size_t lane = 0; lane < packet.size(); ++lane) nearest_of(lane) = {};
  Lane_feet feet;
  for (int label = 0; label < std::ssize(graphs); ++label) {
    const Class_scale scale = graphs[label].scale;
    for (std::size_t lane = 0; lane < packet.size(); ++lane) {
      packet.set_radius(lane, own_of(lane, label) ? infinity : scale.inverse(nearest_of(lane).foot.squared_distance));
    }
    graphs[label].cells().find_nearest(packet, feet, with_edges);
    for (std::size_t lane = 0; lane < packet.size(); ++lane) {
      feet[lane].squared_distance = scale(feet[lane].squared_distance);
      if (Foot* own = own_of(lane, label)) {
        *own = feet[lane];
      } else if (feet[lane].squared_distance < nearest_of(lane).foot.squared_distance) {
        nearest_of(lane) = {feet[lane], label};
      }
    }
  }
}

}  // namespace

void find_winners(const Class_graphs& graphs, Packet& packet, std::span<Match> winners, bool with_edges) {
  const auto winner_of = [&](std::size_t lane) -> Match& { return winners[lane]; };
  search_classes(graphs, packet, with_edges, winner_of, [](std::size_t, int) -> Foot* { return nullptr; });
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
  const auto own_of = [&](std::size_t lane, int label) {
    return margins[lane].own.label == label ? &margins[lane].own.foot : nullptr;
  };
  search_classes(graphs, packet, with_edges, rival_of, own_of);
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

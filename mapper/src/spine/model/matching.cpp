#include "mapper/src/spine/model/matching.h"

namespace Gudhi::ext::spine {

void hold_contests(const Model& model, Packet& packet, std::span<Contest> contests, bool with_edges) {
  for (std::size_t lane = 0; lane < packet.size(); ++lane) contests[lane].rival = {};
  Lane_feet feet;
  for (int label = 0; label < std::ssize(model); ++label) {
    for (std::size_t lane = 0; lane < packet.size(); ++lane) {
      const Contest& contest = contests[lane];
      packet.set_radius(lane, contest.own.label == label ? infinity : contest.rival.foot.squared_distance);
    }
    model[label].cells().find_nearest(packet, feet, with_edges);
    for (std::size_t lane = 0; lane < packet.size(); ++lane) {
      Contest& contest = contests[lane];
      if (contest.own.label == label) {
        contest.own.foot = feet[lane];
      } else if (feet[lane].squared_distance < contest.rival.foot.squared_distance) {
        contest.rival = {feet[lane], label};
      }
    }
  }
}

std::vector<Contest> hold_contests(const Model& model, Points_view points, std::span<const Index> rows,
                                   const std::function<int(Index)>& chosen, Job& job) {
  std::vector<Contest> contests(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) contests[i].own.label = chosen(rows[i]);
  for_each_packet(model.front().cells().frame(), points, rows, job, [&](std::size_t first, Packet& packet) {
    hold_contests(model, packet, std::span(contests).subspan(first));
  });
  return contests;
}

}  // namespace Gudhi::ext::spine

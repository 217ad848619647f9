#include "mapper/src/spine/model/matching.h"

namespace Gudhi::ext::spine {
namespace {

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

}  // namespace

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

std::vector<Foot> find_feet(const Cell_set& cells, Points_view points, std::span<const Index> rows, Job& job) {
  std::vector<Foot> result(rows.size());
  for_each_packet(cells.frame(), points, rows, job, [&](std::size_t first, const Packet& packet) {
    Lane_feet feet;
    cells.find_nearest(packet, feet);
    std::copy_n(feet.begin(), packet.size(), &result[first]);
  });
  return result;
}

}  // namespace Gudhi::ext::spine

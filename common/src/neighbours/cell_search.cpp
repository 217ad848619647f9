#include "common/src/neighbours/cell_search.h"

#include "common/src/kmeans/lloyd.h"
#include "common/src/search/nearest.h"

namespace Gudhi::ext {
namespace {

struct Voronoi_cell {
  std::vector<Index> rows;
  std::vector<double> center;
  double radius = 0;
  std::optional<Cell_set> members{};
};

// Rough cells will do, so a few of Lloyd's steps on a sample, from random points, take the place of k-means.
Points rough_centers(Points_view points, Job& job) {
  constexpr std::size_t sample_per_center = 24, steps = 4;
  const auto count = static_cast<std::size_t>(std::sqrt(static_cast<double>(points.rows())));
  std::vector<Index> order = Random(0).permutation(points.rows());
  order.resize(std::min(order.size(), sample_per_center * count));
  const Points sample = take_rows(points, order);
  Points centers(sample.view().slice(0, count));
  run_lloyd(Pool(sample), centers, {steps, 0}, job);
  return centers;
}

std::vector<Voronoi_cell> cells_of(Points_view points, const Frame& frame, Job& job) {
  const Cell_set centers(frame, rough_centers(points, job));
  const std::vector<Foot> feet = find_feet(centers, points, first_indices(points.rows()), job);
  std::vector<Voronoi_cell> cells(centers.vertices().rows());
  for (Index row = 0; row < feet.size(); ++row) cells[feet[row].cell.index].rows.push_back(row);
  std::erase_if(cells, [](const Voronoi_cell& cell) { return cell.rows.empty(); });
  job.for_each(cells.size(), [&](std::size_t number) {
    Voronoi_cell& cell = cells[number];
    cell.center = mean_of(points, cell.rows);
    for (Index row : cell.rows)
      cell.radius = std::max(cell.radius, std::sqrt(squared_distance(points[row], cell.center)));
    cell.members.emplace(frame, take_rows(points, cell.rows));
  });
  return cells;
}

void search_from(const Voronoi_cell& own, std::span<const Voronoi_cell> cells, std::size_t reach,
                 Neighbour_lists& lists, Job& job) {
  std::vector<std::pair<double, Index>> by_distance;
  for (Index i = 0; i < cells.size(); ++i)
    by_distance.emplace_back(std::sqrt(squared_distance(own.center, cells[i].center)), i);
  std::ranges::sort(by_distance);
  std::vector<Packet> packets =
      make_packets(own.members->frame(), own.members->vertices(), first_indices(own.rows.size()));

  double farthest = infinity;  // of the neighbours so far
  for (std::size_t seen = 0; const auto& [distance, number] : by_distance) {
    if (seen >= reach) break;
    const Voronoi_cell& cell = cells[number];
    if (distance - own.radius - cell.radius > farthest) continue;
    job.poll();
    const Points_view members = cell.members->vertices();
    for (std::size_t first = 0; Packet& packet : packets) {
      cell.members->visit_near_vertices(
          packet, 0, static_cast<Index>(members.rows()), [&](std::size_t lane, Index place) {
            offer_neighbour(packet, lane, members[place], cell.rows[place], lists[own.rows[first + lane]]);
          });
      first += packet_size;
    }
    seen += members.rows();
    double bound = 0;
    for (Index row : own.rows) bound = std::max(bound, lists[row].back().bound());
    farthest = std::sqrt(bound);
  }
  job.advance(own.rows.size());
}

}  // namespace

Neighbour_lists neighbours_by_cells(Points_view points, std::size_t count, std::size_t reach, Job& job) {
  const std::vector<Voronoi_cell> cells = cells_of(points, Frame(points), job);
  Neighbour_lists lists(points.rows(), count);
  job.for_each(cells.size(), [&](std::size_t number) { search_from(cells[number], cells, reach, lists, job); });
  return lists;
}

}  // namespace Gudhi::ext

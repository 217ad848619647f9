#include "mapper/src/spine/phases/class_nerve.h"

#include "common/src/containers/disjoint_sets.h"
#include "common/src/kmeans/kmeans.h"
#include "common/src/neighbours/cloud_space.h"
#include "common/src/neighbours/neighbour_graph.h"
#include "common/src/search/nearest.h"
#include "mapper/src/complex/cover.h"
#include "mapper/src/complex/nerve.h"
#include "mapper/src/spine/model/quotas.h"

namespace Gudhi::ext::spine {
namespace {

// The number of each row's cell.
std::vector<Index> cover_by_cells(Points_view points, std::span<const double> lens, std::size_t count,
                                  const Lloyd_options& lloyd, Random& random, Job& job) {
  // Thinner slabs would make poor cells.
  const auto intervals = static_cast<std::size_t>(std::ceil(std::cbrt(static_cast<double>(count))));
  const Interval_cover cover(lens.empty() ? std::vector<double>(points.rows()) : scaled_ranks(lens), intervals, 0,
                             false);
  const std::vector<Patch> slabs = patches_of({&cover, 1}, job);
  std::vector<std::size_t> sizes;
  for (const Patch& slab : slabs) sizes.push_back(slab.rows.size());
  const auto quotas = apportion_by_size(count, sizes, random);

  std::vector<Index> cells(points.rows());
  for (Index slab = 0, first = 0; slab < slabs.size(); first += quotas[slab++]) {
    const Points own = take_rows(points, slabs[slab].rows);
    const Points centers = kmeans(Pool(own), quotas[slab], lloyd, random, job);
    const std::vector<Index> nearest = nearest_centers(centers, own);
    for (std::size_t i = 0; i < nearest.size(); ++i) cells[slabs[slab].rows[i]] = first + nearest[i];
  }
  return cells;
}

// The number of each point's node. The nodes grow from the pieces of the cells, so each is connected: from a cell's
// largest piece, from any other that is no sliver, and from one in every component of the graph.
std::vector<Index> connected_nodes(const Neighbour_graph& graph, std::span<const Index> cells) {
  Disjoint_sets pieces(graph.size()), components(graph.size());
  std::vector<Index> sound;
  for (Index point = 0; point < graph.size(); ++point) {
    if (graph.is_noise(point)) continue;
    sound.push_back(point);
    for (Index other : graph.neighbours(point)) {
      if (other > point || graph.is_noise(other)) continue;
      components.unite(point, other);
      if (cells[point] == cells[other]) pieces.unite(point, other);
    }
  }
  std::vector<std::size_t> sizes(graph.size());
  for (Index point : sound) ++sizes[pieces.find(point)];
  std::ranges::stable_sort(sound, std::greater{}, [&](Index point) { return sizes[pieces.find(point)]; });

  std::vector<Index> nodes(graph.size(), no_index), grown;
  std::vector<bool> cell_has_node(std::ranges::max(cells) + 1), component_has_node(graph.size());
  Index count = 0;
  for (Index point : sound) {
    const Index piece = pieces.find(point), component = components.find(point);
    if (nodes[piece] == no_index &&
        (sizes[piece] >= graph.reach() || !cell_has_node[cells[point]] || !component_has_node[component])) {
      nodes[piece] = count++;
      cell_has_node[cells[point]] = true;
      component_has_node[component] = true;
    }
    nodes[point] = nodes[piece];
    if (nodes[point] != no_index) grown.push_back(point);
  }
  for (std::size_t next = 0; next < grown.size(); ++next) {
    for (Index other : graph.neighbours(grown[next])) {
      if (nodes[other] != no_index || graph.is_noise(other)) continue;
      nodes[other] = nodes[grown[next]];
      grown.push_back(other);
    }
  }
  return nodes;
}

// A node covers its points and the edges at them. Only the edges between two nodes matter to the nerve.
std::vector<Edge> nerve_of_nodes(const Neighbour_graph& graph, std::span<const Index> nodes, std::size_t count,
                                 Job& job) {
  std::vector<Mapper_node> cover(count);
  Index edges = 0;
  for (Index point = 0; point < graph.size(); ++point) {
    for (Index other : graph.neighbours(point)) {
      if (nodes[point] >= nodes[other] || nodes[other] == no_index) continue;
      cover[nodes[point]].members.push_back(edges);
      cover[nodes[other]].members.push_back(edges);
      ++edges;
    }
  }
  return nerve_edges(cover, edges, job);
}

}  // namespace

Cell_graph restricted(const Cell_graph& graph, std::span<const Index> cells) {
  Cell_graph part{take_rows(graph.centers.view(), cells), {}, {}};
  std::vector<Index> numbers(graph.centers.rows(), no_index);
  for (Index i = 0; i < cells.size(); ++i) {
    numbers[cells[i]] = i;
    part.masses.push_back(graph.masses[cells[i]]);
  }
  for (const auto [a, b] : graph.edges) {
    if (numbers[a] != no_index && numbers[b] != no_index) part.edges.push_back({numbers[a], numbers[b]});
  }
  return part;
}

Cell_graph class_nerve(Points_view points, std::span<const double> lens, const Nerve_settings& settings, Random& random,
                       Job& job) {
  const auto space = Cloud_space::of(points, job);
  const Neighbour_graph graph(*space, Hdbscan_options().min_samples, job);
  const auto point_of = space->points_of_rows();
  const std::size_t count = std::clamp<std::size_t>(graph.size() / settings.points_per_cell, 1, settings.max_cells);
  const std::vector<Index> row_cells = cover_by_cells(points, lens, count, settings.lloyd, random, job);
  std::vector<Index> cells(graph.size());
  for (std::size_t row = 0; row < points.rows(); ++row) cells[point_of[row]] = row_cells[row];

  const std::vector<Index> nodes = connected_nodes(graph, cells);
  std::vector<std::vector<Index>> members;
  for (Index row = 0; row < points.rows(); ++row) {
    const Index node = nodes[point_of[row]];
    if (node == no_index) continue;
    members.resize(std::max<std::size_t>(members.size(), node + 1));
    members[node].push_back(row);
  }
  Cell_graph nerve{Points(0, points.cols()), {}, nerve_of_nodes(graph, nodes, members.size(), job)};
  for (const auto& rows : members) {
    nerve.centers.append(mean_of(points, rows));
    nerve.masses.push_back(static_cast<double>(rows.size()));
  }
  return nerve;
}

}  // namespace Gudhi::ext::spine

#include "mapper/src/spine/phases/resizing.h"

#include "common/src/kmeans/kmeans.h"
#include "common/src/search/nearest.h"
#include "mapper/src/spine/model/quotas.h"

namespace Gudhi::ext::spine {
namespace {

// Prim's algorithm, on the vertices from `first` on.
void add_spanning_tree(Points_view vertices, Index first, std::vector<Edge>& edges, Job& job) {
  struct Link {
    double squared_length;
    Index from, to;
  };
  std::vector<Link> waiting;
  for (Index vertex = first + 1; vertex < vertices.rows(); ++vertex) waiting.push_back({infinity, first, vertex});
  for (Index newest = first; !waiting.empty(); waiting.pop_back()) {
    if (waiting.size() > 256) job.poll();
    for (Link& link : waiting) {
      const double squared_length = squared_distance(vertices[newest], vertices[link.to]);
      if (squared_length < link.squared_length) link = {squared_length, newest, link.to};
    }
    std::iter_swap(std::ranges::min_element(waiting, {}, &Link::squared_length), waiting.end() - 1);
    newest = waiting.back().to;
    edges.push_back(edge_between(waiting.back().from, newest));
  }
}

}  // namespace

Cell_graph contracted(Cell_graph graph, std::size_t size) {
  auto& [centers, masses, edges] = graph;
  const std::size_t count = centers.rows();
  std::vector<std::vector<Index>> neighbours(count);
  const auto cost_of = [&](Edge edge) {
    const auto [a, b] = edge;
    const bool in_triangle = std::ranges::find_first_of(neighbours[a], neighbours[b]) != neighbours[a].end();
    return in_triangle ? infinity
                       : masses[a] * masses[b] / (masses[a] + masses[b]) * squared_distance(centers[a], centers[b]);
  };
  std::vector<Index> kept = first_indices(count);
  while (kept.size() > size && !edges.empty()) {
    for (auto& list : neighbours) list.clear();
    for (const auto [a, b] : edges) {
      neighbours[a].push_back(b);
      neighbours[b].push_back(a);
    }
    std::vector<double> costs(edges.size());
    std::ranges::transform(edges, costs.begin(), cost_of);
    const auto cheapest = std::ranges::min_element(costs);
    if (*cheapest == infinity) break;

    const auto [stays, goes] = edges[cheapest - costs.begin()];
    masses[stays] += masses[goes];
    for (std::size_t k = 0; k < centers.cols(); ++k)
      centers[stays][k] += masses[goes] / masses[stays] * (centers[goes][k] - centers[stays][k]);
    std::erase(kept, goes);
    std::erase(edges, Edge{stays, goes});
    for (Edge& edge : edges) edge = edge_between(edge[0] == goes ? stays : edge[0], edge[1] == goes ? stays : edge[1]);
  }
  return restricted(graph, kept);
}

Cell_graph subdivided(const Cell_graph& graph, Points_view points, std::size_t size, const Lloyd_options& lloyd,
                      Random& random, Job& job) {
  const std::size_t count = graph.centers.rows();
  std::vector<std::vector<Index>> members(count);
  const std::vector<Index> nearest = nearest_centers(graph.centers, points);
  for (Index row = 0; row < nearest.size(); ++row) members[nearest[row]].push_back(row);
  std::vector<std::size_t> sizes;
  for (const auto& rows : members) sizes.push_back(std::max<std::size_t>(1, rows.size()));
  const auto quotas = apportion_by_size(size, sizes, random);

  std::vector<Points> parts(count);
  const std::uint64_t seed = random.bits();
  job.for_each(count, [&](std::size_t cell) {
    const Points own = take_rows(points, members[cell]);
    Random draws(seed + cell);
    parts[cell] = own.rows() == 0 ? Points(graph.centers.view().slice(cell, cell + 1))
                                  : kmeans(Pool(own), quotas[cell], lloyd, draws, job);
  });

  Cell_graph fine{Points(0, points.cols()), {}, {}};
  std::vector<Index> starts{0};
  for (const Points& part : parts) {
    for (std::size_t i = 0; i < part.rows(); ++i) fine.centers.append(part[i]);
    add_spanning_tree(fine.centers, starts.back(), fine.edges, job);
    starts.push_back(static_cast<Index>(fine.centers.rows()));
  }
  for (const auto [a, b] : graph.edges) {
    job.poll();
    std::pair<double, Edge> shortest{infinity, {}};
    for (Index from = starts[a]; from < starts[a + 1]; ++from) {
      for (Index to = starts[b]; to < starts[b + 1]; ++to)
        shortest = std::min(shortest, {squared_distance(fine.centers[from], fine.centers[to]), {from, to}});
    }
    fine.edges.push_back(shortest.second);
  }
  return fine;
}

}  // namespace Gudhi::ext::spine

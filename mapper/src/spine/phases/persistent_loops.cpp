#include "mapper/src/spine/phases/persistent_loops.h"

#include <gudhi/Flag_complex_edge_collapser.h>
#include <gudhi/Persistent_cohomology.h>
#include <gudhi/Simplex_tree.h>

#include "common/src/containers/adjacency.h"

namespace Gudhi::ext::spine {
namespace {

constexpr Index min_hops_across = 3;

struct Path {
  Index hops;
  double length;
  Edge ends;
  auto operator<=>(const Path&) const = default;
};

// The nerve's edges in their order, then its other connected pairs, by the shortest of their paths with the fewest
// edges.
std::vector<Path> filtration_of(const Cell_graph& nerve) {
  const auto size = static_cast<Index>(nerve.centers.rows());
  const Adjacency neighbours = adjacency_of(size, nerve.edges);
  Matrix<double> lengths(size, size);
  std::vector<Path> paths;
  for (const auto [a, b] : nerve.edges) {
    lengths[a][b] = lengths[b][a] = std::sqrt(squared_distance(nerve.centers[a], nerve.centers[b]));
    paths.push_back({1, 0, {a, b}});
  }
  for (Index source = 0; source < size; ++source) {
    std::vector<Path> best(size, {no_index, infinity, {}});
    std::vector<Index> reached{source};
    best[source] = {0, 0, {}};
    for (std::size_t next = 0; next < reached.size(); ++next) {
      const Index from = reached[next];
      if (from > source && best[from].hops > 1) paths.push_back(best[from]);
      for (Index to : neighbours[from]) {
        if (best[to].hops == no_index) reached.push_back(to);
        best[to] = std::min(best[to], {best[from].hops + 1, best[from].length + lengths[from][to], {source, to}});
      }
    }
  }
  std::sort(paths.begin() + std::ssize(nerve.edges), paths.end());
  return paths;
}

}  // namespace

std::vector<Persistent_edge> persistent_loops(const Cell_graph& nerve, Job& job) {
  const std::vector<Path> paths = filtration_of(nerve);
  if (paths.empty() || paths.back().hops < min_hops_across) return {};

  // An edge's value is its place in the filtration, from 1, which leads back to it from a persistence pair.
  std::vector<std::tuple<int, int, double>> edges;
  for (const Path& path : paths) edges.emplace_back(path.ends[0], path.ends[1], edges.size() + 1);
  Simplex_tree<> complex;
  for (const auto& [a, b, value] : collapse::flag_complex_collapse_edges(edges)) {
    for (const int vertex : {a, b}) complex.insert_simplex({vertex}, 0);
    complex.insert_simplex({a, b}, value);
  }
  job.poll();
  complex.expansion(2);
  persistent_cohomology::Persistent_cohomology<Simplex_tree<>, persistent_cohomology::Field_Zp> cohomology(complex);
  cohomology.init_coefficients(2);
  cohomology.compute_persistent_cohomology();

  std::vector<Persistent_edge> loops;
  for (const auto [birth, death] : cohomology.intervals_in_dimension(1)) {
    const Path &closing = paths.at(static_cast<std::size_t>(birth) - 1),
               &filling = paths.at(static_cast<std::size_t>(death) - 1);
    if (closing.hops == 1 && filling.hops >= min_hops_across) loops.push_back({filling.length, closing.ends});
  }
  return loops;
}

}  // namespace Gudhi::ext::spine

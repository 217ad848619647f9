#include "mapper/src/spine/phases/class_shape.h"

#include "common/src/containers/disjoint_sets.h"
#include "mapper/src/spine/phases/resizing.h"

namespace Gudhi::ext::spine {
namespace {

Cell_graph without_light_components(const Cell_graph& nerve, double min_mass) {
  const std::size_t size = nerve.centers.rows();
  Disjoint_sets components(size);
  for (const auto [a, b] : nerve.edges) components.unite(a, b);
  std::vector<double> masses(size);
  for (Index cell = 0; cell < size; ++cell) masses[components.find(cell)] += nerve.masses[cell];
  const double least = std::min(min_mass, std::ranges::max(masses));
  std::vector<Index> kept = first_indices(size);
  std::erase_if(kept, [&](Index cell) { return masses[components.find(cell)] < least; });
  return restricted(nerve, kept);
}

}  // namespace

Class_shape::Class_shape(const Cell_graph& nerve, double min_mass, Job& job)
    : forest_(without_light_components(nerve, min_mass)) {
  const auto size = static_cast<Index>(forest_.centers.rows());
  const auto length_of = [&](Edge edge) {
    return std::sqrt(squared_distance(forest_.centers[edge[0]], forest_.centers[edge[1]]));
  };
  std::vector<Persistent_edge> by_length;
  for (const Edge edge : forest_.edges) by_length.push_back({length_of(edge), edge});
  std::ranges::sort(by_length);
  std::ranges::transform(by_length, forest_.edges.begin(), &Persistent_edge::ends);
  loops_ = persistent_loops(forest_, job);
  std::ranges::sort(loops_);

  // Kruskal's algorithm, on the nerve's edges and then across the gaps.
  Disjoint_sets trees(size);
  forest_.edges.clear();
  for (const auto [length, edge] : by_length) {
    if (trees.unite(edge[0], edge[1])) forest_.edges.push_back(edge);
  }
  for (Index b = 0; b < size; ++b) {
    for (Index a = 0; a < b; ++a) {
      if (trees.find(a) != trees.find(b)) gaps_.push_back({length_of({a, b}), {a, b}});
    }
  }
  std::ranges::sort(gaps_);
  std::vector<Persistent_edge> joining;
  for (const Persistent_edge& gap : gaps_) {
    if (trees.unite(gap.ends[0], gap.ends[1])) joining.push_back(gap);
  }
  gaps_ = std::move(joining);
}

std::size_t Class_shape::min_size() const {
  return loops_.empty() ? gaps_.size() + 1 : contracted(at_most(SIZE_MAX), 1).centers.rows();
}

Cell_graph Class_shape::at_most(std::size_t size) const {
  for (std::size_t lost_loops = 0, closed_gaps = 0;;) {
    // Each component needs a vertex, so there is no use in trying more of them than that.
    if (gaps_.size() - closed_gaps < size) {
      Cell_graph graph = forest_;
      for (const Persistent_edge& loop : std::span(loops_).subspan(lost_loops)) graph.edges.push_back(loop.ends);
      for (const Persistent_edge& gap : std::span(gaps_).first(closed_gaps)) graph.edges.push_back(gap.ends);
      graph = contracted(std::move(graph), size);
      if (graph.centers.rows() <= size) return graph;
    }
    const bool loop_goes =
        closed_gaps == gaps_.size() || (lost_loops < loops_.size() && loops_[lost_loops] < gaps_[closed_gaps]);
    ++(loop_goes ? lost_loops : closed_gaps);
  }
}

}  // namespace Gudhi::ext::spine

#include <boost/range/irange.hpp>

#include "representations/src/persistence/cohomology.h"
#include "representations/src/persistence/ranked_graph.h"

namespace Gudhi::ext {
namespace {

struct Cone_options : Simplex_tree_options_default {
  static constexpr bool contiguous_vertices = true;
};

}  // namespace

// GUDHI gets ranks and not values, since its rescaling would move those and merge near ones.
void pair_by_cohomology(const Ranked_graph& graph, Ranked_pairs& pairs, Job& job) {
  const int apex = static_cast<int>(graph.ranks.size());
  if (apex == 0) return;
  Polling_simplex_tree<Cone_options> cone(job);
  cone.insert_batch_vertices(boost::irange(apex));
  for (const auto& vertex : cone.skeleton_simplex_range(0)) {
    cone.assign_filtration(vertex, *cone.simplex_vertex_range(vertex).begin());
  }
  for (const auto [low, high] : graph.edges)
    cone.insert_simplex(std::array{static_cast<int>(low), static_cast<int>(high)});
  cone.extend_filtration();
  job.poll();

  // A simplex of the graph enters with its highest vertex, and a cone over one with its lowest.
  const auto describe = [&](const auto& simplex) {
    const auto vertices = cone.simplex_vertex_range(simplex);  // in decreasing order
    const bool is_cone = *vertices.begin() == apex;
    int vertex = *vertices.begin();
    if (is_cone) {
      for (int next : vertices) vertex = next;
    }
    return std::pair(is_cone, graph.ranks[vertex]);
  };
  for_each_persistence_pair(cone, 2, [&](const auto& birth, const auto& death) {
    if (death == cone.null_simplex()) return;  // the apex
    const auto [born_descending, born] = describe(birth);
    const auto [dies_descending, dies] = describe(death);
    auto& extended = cone.dimension(birth) == 0 ? pairs.ext0 : pairs.ext1;
    auto& part = born_descending ? pairs.rel1 : dies_descending ? extended : pairs.ord0;
    part.push_back({std::min(born, dies), std::max(born, dies)});
  });
}

}  // namespace Gudhi::ext

#include "common/src/persistence/cone.h"
#include "representations/src/persistence/ranked_graph.h"

namespace Gudhi::ext {

void pair_by_cohomology(const Ranked_graph& graph, Ranked_pairs& pairs, Job& job) {
  Cone cone(static_cast<int>(graph.ranks.size()), job);
  for (const auto [low, high] : graph.edges)
    cone.insert_simplex(std::array{static_cast<int>(low), static_cast<int>(high)});
  cone.for_each_extended_pair(job, [&](const Cone::Entry& birth, const Cone::Entry& death) {
    auto& extended = cone.dimension(birth.simplex) == 0 ? pairs.ext0 : pairs.ext1;
    auto& part = birth.is_descending ? pairs.rel1 : death.is_descending ? extended : pairs.ord0;
    const auto [low, high] = std::minmax(graph.ranks[birth.vertex], graph.ranks[death.vertex]);
    part.push_back({low, high});
  });
}

}  // namespace Gudhi::ext

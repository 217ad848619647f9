#include "mapper/src/spine/recipes/standard_budget.h"

#include "mapper/src/spine/model/quotas.h"
#include "mapper/src/spine/recipes/standard_settings.h"

namespace Gudhi::ext::spine {
namespace {

std::size_t default_budget(const Distinct_rows& distinct, std::span<const std::size_t> class_sizes) {
  const auto points = static_cast<double>(distinct.size());
  double budget = 0;
  for (std::size_t count : class_sizes) {
    const auto size = static_cast<double>(count);
    const double least = std::min({tuned.vertices_for_any_class, std::sqrt(size), std::ceil(size / 2)});
    budget += std::max(least, budget_for(points) * size / points);
  }
  // Each shared point may have a vertex of its own, within the budget that all the rows suggest.
  double shared = 0, rows = 0;
  for (double count : distinct.counts) {
    shared += count > 0 ? 1 : 0;
    rows += std::max(1.0, count);
  }
  return std::llround(std::min({budget + shared, std::max(budget, budget_for(rows)), points}));
}

}  // namespace

Standard_budget::Standard_budget(Training& training, const Distinct_rows& distinct) : most(training.given.classes()) {
  for (int label : distinct.labels) ++most[label];
  training.settle_budget(default_budget(distinct, most));
  is_per_class = !training.fixed_quotas.empty();
  for (std::size_t c = 0; is_per_class && c < most.size(); ++c) most[c] = std::min(most[c], training.fixed_quotas[c]);
  total = std::min(training.budget, std::reduce(most.begin(), most.end()));
}

void Standard_budget::pad(Training& training) const {
  std::vector<std::size_t> sizes;
  for (const Class_graph& graph : training.graphs) sizes.push_back(graph.vertices().rows());
  const auto quotas = is_per_class ? training.fixed_quotas
                                   : apportion(training.budget, std::vector<double>(sizes.begin(), sizes.end()), sizes,
                                               training.given.class_sizes, training.random);
  for (std::size_t c = 0; c < sizes.size(); ++c) {
    Class_graph& graph = training.graphs[c];
    const Points originals(graph.vertices());
    for (std::size_t count = sizes[c]; count < quotas[c]; ++count) {
      const auto original = static_cast<Index>(count % originals.rows());
      graph.add_edge(original, graph.add_vertex(originals[original]));
      ++training.result.fallback_insertions;
    }
  }
}

}  // namespace Gudhi::ext::spine

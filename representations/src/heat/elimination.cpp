#include "representations/src/heat/elimination.h"

#include <Eigen/OrderingMethods>
#include <Eigen/SparseCore>

namespace Gudhi::ext {
namespace {

std::vector<Index> minimum_degree_order(const Component& component) {
  using Pattern = Eigen::SparseMatrix<float, Eigen::ColMajor, std::int64_t>;
  std::vector<Eigen::Triplet<float, std::int64_t>> entries;
  for (Index row = 0; row < component.size(); ++row) {
    entries.emplace_back(row, row, 1);
    component.for_each_entry(row, [&](Index column, double) {
      if (column < row) entries.emplace_back(row, column, 1);
    });
  }
  Pattern lower(component.size(), component.size());
  lower.setFromTriplets(entries.begin(), entries.end());
  Eigen::PermutationMatrix<Eigen::Dynamic, Eigen::Dynamic, std::int64_t> order;
  Eigen::AMDOrdering<std::int64_t>()(lower.selfadjointView<Eigen::Lower>(), order);
  return {order.indices().begin(), order.indices().end()};
}

// Calls visit(earlier, place) for each entry, place by place, for as long as goes_on(). A place is joined to the
// earlier ones on the paths to it from its neighbours in the elimination tree, which is built on the way.
template <class Visit, class Goes_on>
void for_each_fill(const Component& component, const Elimination& order, const Visit& visit, const Goes_on& goes_on) {
  std::vector<Index> parents(component.size(), no_index), last_visitor(component.size(), no_index);
  for (Index place = 0; place < component.size() && goes_on(); ++place) {
    component.for_each_entry(order.rows[place], [&](Index column, double) {
      for (Index earlier = order.places[column]; earlier < place && last_visitor[earlier] != place;) {
        last_visitor[earlier] = place;
        visit(earlier, place);
        if (parents[earlier] == no_index) parents[earlier] = place;
        earlier = parents[earlier];
      }
    });
  }
}

}  // namespace

std::optional<Elimination> Elimination::of(const Component& component, double max_updates, double max_entries,
                                           Job& job) {
  Elimination result{minimum_degree_order(component), std::vector<Index>(component.size()), {}};
  for (Index place = 0; place < component.size(); ++place) result.places[result.rows[place]] = place;

  std::vector<Index> counts(component.size());
  double entries = 0;
  Pulse pulse(job);
  const auto count = [&](Index earlier, Index) {
    pulse();
    result.updates += counts[earlier]++;
    ++entries;
  };
  const auto is_affordable = [&] { return result.updates <= max_updates && entries <= max_entries; };
  for_each_fill(component, result, count, is_affordable);
  if (!is_affordable()) return std::nullopt;
  result.later =
      Adjacency(component.size(), [&](const auto& add) { for_each_fill(component, result, add, [] { return true; }); });
  return result;
}

}  // namespace Gudhi::ext

#include "mapper/src/spine/phases/jitter.h"

#include "common/src/search/neighbour_lists.h"

namespace Gudhi::ext::spine {
namespace {

// A class with more rows is not learnt by heart, however rare it is.
constexpr std::size_t max_rare_rows = 2000;

double per_coordinate(double squared_length, const Training_set& data) {
  return std::sqrt(squared_length / static_cast<double>(data.points.cols()));
}

}  // namespace

double jitter_for_gap(const Class_graphs& graphs, const Training_set& data, std::span<const Index> seen,
                      std::span<const Index> held_out, const Jitter_settings& settings, Job& job) {
  if (data.weight_of(held_out) == 0 || data.weight_of(seen) == 0) return 0;
  const std::vector<Margin> margins = find_margins(graphs, data, seen, job);
  const double gap = errors_of(graphs, data, held_out, job) / data.weight_of(held_out) -
                     errors_in(margins, data, seen) / data.weight_of(seen);
  std::vector<double> reaches;
  for (const Margin& margin : margins) reaches.push_back(margin.rival.foot.squared_distance);
  const double reach = per_coordinate(quantile_of(std::move(reaches), settings.quantile), data);
  return std::clamp(settings.per_gap * gap, 0.0, settings.most) * reach;
}

std::vector<double> jitter_for_rarity(const Training_set& data, std::span<const Index> rows,
                                      const Jitter_settings& settings, Job& job) {
  const auto members = data.by_class(rows);
  const auto largest = static_cast<double>(std::ranges::max_element(members, {}, &std::vector<Index>::size)->size());
  std::vector<double> jitters(members.size());
  for (std::size_t c = 0; c < members.size(); ++c) {
    const std::size_t size = members[c].size();
    const double rarity = 1 - std::min(settings.rare_ratio * static_cast<double>(size) / largest,
                                       static_cast<double>(rows.size()) / settings.few_rows);
    if (rarity <= 0 || size <= settings.neighbour || size > max_rare_rows) continue;
    const Kd_tree tree(take_rows(data.points, members[c]), job);
    const Neighbour_lists lists = nearest_neighbours(tree, settings.neighbour + 1, job);
    std::vector<double> reaches;
    for (std::size_t i = 0; i < size; ++i) reaches.push_back(lists[i].back().squared_distance());
    jitters[c] = rarity * per_coordinate(quantile_of(std::move(reaches), 0.5), data);
  }
  return jitters;
}

}  // namespace Gudhi::ext::spine

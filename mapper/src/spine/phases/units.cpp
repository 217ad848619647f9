#include "mapper/src/spine/phases/units.h"

#include "common/src/numeric/geometry.h"
#include "mapper/src/spine/model/embedding.h"

namespace Gudhi::ext::spine {
namespace {

// The deviation of the whole column would flatten classes that lie far apart. This floor on the one within them, as a
// share of the whole's, keeps a feature that nearly names the class from hiding all others.
constexpr double min_deviation_within = 1e-3;
// The variance that all columns get between them whatever their relevance, as a share of what that gives them.
constexpr double irrelevant_share = 0.1;

// Or 1 if all are constant.
double widest_deviation(std::span<const Column> columns) {
  double widest = 0;
  for (const Column& column : columns) widest = std::max(widest, column.tamed.deviation);
  return widest > 0 ? widest : 1;
}

double inverse_or_0(double deviation) { return deviation > 0 ? 1 / deviation : 0; }

double deviation_within(const Warped_column& column) {
  // Classes that each have one value have no deviation, but for round-off.
  if (column.deviation_within <= 1e-6 * column.deviation) return column.deviation;
  return std::max(column.deviation_within, min_deviation_within * column.deviation);
}

double scale_of(const Column& column, Start start, double widest) {
  if (column.tamed.deviation == 0) return 0;
  if (start == Start::raw) return 1 / widest;
  if (start == Start::normalised) return inverse_or_0(deviation_within(column.normalised));
  // A column that is mostly one value, as a rare category's is, has a deviation far below its steps. This gives a step
  // the size that it would have if half the rows took it.
  return std::sqrt(std::min(1.0, 2 * column.share_off_median)) / deviation_within(column.tamed);
}

}  // namespace

Embedding euclidean_units(std::span<const Column> columns) {
  Embedding units = standardised_units(columns);
  units.unit = widest_deviation(columns);
  std::ranges::fill(units.scales, 1 / units.unit);
  return units;
}

Embedding standardised_units(std::span<const Column> columns) {
  Embedding units;
  for (const Column& column : columns) {
    units.origin.push_back(column.median);
    units.scales.push_back(inverse_or_0(column.tamed.deviation));
  }
  return units;
}

Embedding starting_units(std::span<const Column> columns, Start start) {
  const double widest = widest_deviation(columns);
  Embedding units;
  for (const Column& column : columns) {
    const Warped_column& warped = start == Start::normalised ? column.normalised : column.tamed;
    units.origin.push_back(warped.warp(column.median));
    units.scales.push_back(scale_of(column, start, widest));
    units.warps.push_back(warped.warp);
    units.bounds.push_back(warped.bounds);
  }
  if (std::ranges::all_of(units.warps, [](const Warp& warp) { return warp.knots.empty(); })) units.warps = {};
  return units;
}

bool weigh_by_relevance(Embedding& units, std::span<const Column> columns) {
  const double total = sum_of(columns.size(), [&](std::size_t k) { return columns[k].relevance; });
  if (total == 0) return false;
  const double floor = irrelevant_share * total / static_cast<double>(columns.size());
  const double most = std::ranges::max(columns, {}, &Column::relevance).relevance;
  for (std::size_t k = 0; k < columns.size(); ++k) units.scales[k] *= std::sqrt((columns[k].relevance + floor) / most);
  return true;
}

}  // namespace Gudhi::ext::spine

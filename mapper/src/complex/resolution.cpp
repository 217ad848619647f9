#include "mapper/src/complex/resolution.h"

#include <cmath>

#include "mapper/src/complex/cover.h"

namespace Gudhi::ext {
namespace {

// Thin patches do not break the neighbour graph's clusters, so it can have enough intervals to see a small loop.
// Several lenses multiply the patches, and each should still hold some points.
std::size_t resolution_for_points(std::size_t points, std::size_t lenses) {
  const double patches = static_cast<double>(points) / static_cast<double>(10 * lenses);
  const double side = std::floor(std::pow(patches, 1 / static_cast<double>(lenses)) + 1e-9);
  const std::size_t most = std::max<std::size_t>(lenses == 1 ? 15 : 10, default_resolution(points));
  return std::clamp<std::size_t>(static_cast<std::size_t>(side), 2, most);
}

// The share of a lens's range that the component of the median row spans.
double usual_extent(std::span<const double> lens, Surveyed_cloud& cloud) {
  const Neighbour_graph& graph = cloud.graph();
  const auto points = cloud.space().points_of_rows();
  std::vector<double> low(graph.size(), infinity), high(graph.size(), -infinity), extents;
  for (std::size_t row = 0; row < points.size(); ++row) {
    const Index component = graph.component_of(points[row]);
    low[component] = std::min(low[component], lens[row]);
    high[component] = std::max(high[component], lens[row]);
  }
  for (Index point : points) extents.push_back(high[graph.component_of(point)] - low[graph.component_of(point)]);
  return quantile_of(std::move(extents), 0.5);
}

}  // namespace

// Shapes that lie in a row share the intervals of one lens, so there are more, until each has enough to show a loop.
std::size_t resolution_for_graph(Matrix_view<double> lenses, Surveyed_cloud& cloud) {
  constexpr double intervals_per_component = 5, max_intervals = 100;
  const std::size_t points = cloud.space().size(), usual = resolution_for_points(points, lenses.rows());
  if (lenses.rows() > 1) return usual;
  const double wanted = intervals_per_component / std::max(usual_extent(trimmed(lenses[0], usual), cloud), 1e-9);
  return std::max(usual, std::min(static_cast<std::size_t>(std::min(wanted, max_intervals)), points / 10));
}

}  // namespace Gudhi::ext

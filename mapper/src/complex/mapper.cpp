#include <gudhi_ext/mapper.h>

#include "common/src/containers/one_or_each.h"
#include "common/src/numeric/product.h"
#include "mapper/src/clustering/density_clusters.h"
#include "mapper/src/complex/lens.h"
#include "mapper/src/complex/lens_values.h"
#include "mapper/src/complex/nerve.h"
#include "mapper/src/complex/patch_clustering.h"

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

// Shapes that lie in a row share the intervals of one lens, so there are more, until each has enough to show a loop.
std::size_t resolution_for_graph(Matrix_view<double> lenses, Surveyed_cloud& cloud) {
  constexpr double intervals_per_component = 5, max_intervals = 100;
  const std::size_t points = cloud.space().size(), usual = resolution_for_points(points, lenses.rows());
  if (lenses.rows() > 1) return usual;
  const double wanted = intervals_per_component / std::max(usual_extent(trimmed(lenses[0], usual), cloud), 1e-9);
  return std::max(usual, std::min(static_cast<std::size_t>(std::min(wanted, max_intervals)), points / 10));
}

std::vector<Interval_cover> lay_covers(Matrix_view<double> lenses, Surveyed_cloud& cloud,
                                       const Mapper_options& options) {
  const bool by_graph = uses_neighbour_graph(options);
  std::vector<std::size_t> resolutions = options.resolutions;
  if (resolutions.empty())
    resolutions = {by_graph ? resolution_for_graph(lenses, cloud) : default_resolution(lenses.cols())};
  // GUDHI closes its intervals only where three can meet.
  const bool closed = std::ranges::max(options.gains) >= 0.5;
  const Cover cover = options.cover != Cover::automatic ? options.cover : by_graph ? Cover::trimmed : Cover::uniform;

  std::vector<Interval_cover> covers;
  for (std::size_t lens = 0; lens < lenses.rows(); ++lens) {
    const std::size_t count = entry_for(resolutions, lens);
    std::vector<double> values(lenses[lens].begin(), lenses[lens].end());
    if (cover == Cover::quantile) values = scaled_ranks(values);
    if (cover == Cover::trimmed) values = trimmed(values, count);
    covers.emplace_back(std::move(values), count, entry_for(options.gains, lens), closed);
  }
  return covers;
}

// Under l lenses a point can lie in 2^l nodes, which span 2^(2^l) simplices. Triangles are enough to fill false loops.
std::size_t max_dimension_for(std::size_t lenses, const Mapper_options& options) {
  return options.max_dimension.value_or(lenses >= 3 && !has_own_clusterer(options) ? 2 : SIZE_MAX);
}

std::vector<Index> rows_in_no_node(std::span<const Mapper_node> nodes, std::size_t rows) {
  std::vector<bool> covered(rows);
  for (const Mapper_node& node : nodes) {
    for (Index member : node.members) covered[member] = true;
  }
  std::vector<Index> left;
  for (Index row = 0; row < rows; ++row) {
    if (!covered[row]) left.push_back(row);
  }
  return left;
}

}  // namespace

Mapper_complex mapper(const Cloud& cloud, const std::vector<Lens>& lenses, const Mapper_options& options,
                      const Execution& execution) {
  check(options.hdbscan);
  check(lenses, cloud.size());
  if (!options.resolutions.empty()) require_one_or_each(options.resolutions, "resolutions", lenses.size(), "lenses");
  require_one_or_each(options.gains, "gains", lenses.size(), "lenses");

  Job job(execution);
  Surveyed_cloud surveyed(cloud, options.hdbscan.min_samples, job);
  const Matrix<double> values = lens_values(lenses, surveyed, job);
  Mapper_complex complex;
  complex.nodes = find_nodes(surveyed, patches_of(lay_covers(values, surveyed, options), job), options, job);
  complex.simplices = nerve_of(complex.nodes, cloud.size(), max_dimension_for(lenses.size(), options), job);
  complex.noise = rows_in_no_node(complex.nodes, cloud.size());
  complex.lenses = transposed(values.view());
  return complex;
}

Mapper_complex mapper(Points_view points, Matrix_view<double> lenses, const Mapper_options& options,
                      const Execution& execution) {
  const Matrix<double> columns = transposed(lenses);
  std::vector<Lens> given;
  for (std::size_t i = 0; i < columns.rows(); ++i) given.push_back(Lens::of({columns[i].begin(), columns[i].end()}));
  return mapper(Cloud(points), given, options, execution);
}

std::vector<double> principal_lens(Points_view points, const Execution& execution) {
  require_points(points, "the points");
  Job job(execution);
  return principal_component(Points(points), job);
}

}  // namespace Gudhi::ext

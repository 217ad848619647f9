#include <gudhi_ext/mapper.h>

#include "common/src/containers/one_or_each.h"
#include "common/src/numeric/product.h"
#include "mapper/src/clustering/density_clusters.h"
#include "mapper/src/complex/lens.h"
#include "mapper/src/complex/lens_values.h"
#include "mapper/src/complex/nerve.h"
#include "mapper/src/complex/patch_clustering.h"
#include "mapper/src/complex/resolution.h"

namespace Gudhi::ext {
namespace {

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

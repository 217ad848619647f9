#include <gudhi_ext/mapper.h>

#include "common/src/containers/one_or_each.h"
#include "common/src/numeric/product.h"
#include "common/src/runtime/errors.h"
#include "mapper/src/clustering/density_clusters.h"
#include "mapper/src/complex/lens.h"
#include "mapper/src/complex/nerve.h"
#include "mapper/src/complex/nodes.h"

namespace Gudhi::ext {
namespace {

constexpr std::size_t max_lenses = 64;

std::vector<Interval_cover> lay_covers(Matrix_view<double> lenses, const Mapper_options& options) {
  const auto resolutions =
      options.resolutions.empty() ? std::vector{default_resolution(lenses.rows())} : options.resolutions;
  require_one_or_each(resolutions, "resolutions", lenses.cols(), "lenses");
  require_one_or_each(options.gains, "gains", lenses.cols(), "lenses");
  const Matrix<double> columns = transposed(lenses);
  std::vector<Interval_cover> covers;
  for (std::size_t lens = 0; lens < lenses.cols(); ++lens) {
    const auto values = columns[lens];
    // GUDHI closes its intervals only where three can meet.
    const bool closed = std::ranges::max(options.gains) >= 0.5;
    covers.emplace_back(
        options.cover == Cover::quantile ? scaled_ranks(values) : std::vector(values.begin(), values.end()),
        entry_for(resolutions, lens), entry_for(options.gains, lens), closed);
  }
  return covers;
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

Mapper_complex mapper(Points_view points, Matrix_view<double> lenses, const Mapper_options& options,
                      const Execution& execution) {
  require_points(points, "the points");
  require(lenses.rows() == points.rows(), "the lens has ", lenses.rows(), " values for ", points.rows(), " points");
  require(lenses.cols() >= 1 && lenses.cols() <= max_lenses, "there must be between 1 and ", max_lenses,
          " lenses; got ", lenses.cols());
  require_coordinates(lenses, "the lens");
  check(options.hdbscan);

  Job job(execution);
  const std::vector<Patch> patches = patches_of(lay_covers(lenses, options), job);
  const bool built_in = !options.clusterer;
  const auto cluster = [&](std::size_t, Points_view patch) {
    auto labels = built_in ? density_clusters(patch, options.hdbscan, job) : options.clusterer(patch);
    job.advance();
    return labels;
  };
  job.begin("clustering", std::ranges::count_if(patches, [](const Patch& patch) { return patch.rows.size() > 1; }));
  const bool attach = options.noise == Noise::attach || (options.noise == Noise::automatic && built_in);
  Mapper_complex complex;
  complex.nodes = cluster_patches(points, patches, cluster, attach, built_in, job);
  complex.simplices = nerve_of(complex.nodes, points.rows(), options.max_dimension.value_or(SIZE_MAX), job);
  complex.noise = rows_in_no_node(complex.nodes, points.rows());
  return complex;
}

std::vector<double> principal_lens(Points_view points, const Execution& execution) {
  require_points(points, "the points");
  Job job(execution);
  return principal_component(Points(points), true, job);
}

}  // namespace Gudhi::ext

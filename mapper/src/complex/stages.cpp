#include "mapper/src/complex/stages.h"

#include "common/src/containers/one_or_each.h"
#include "common/src/numeric/product.h"
#include "mapper/src/clustering/density_clusters.h"
#include "mapper/src/complex/nerve.h"
#include "mapper/src/complex/patch_clustering.h"
#include "mapper/src/complex/resolution.h"

namespace Gudhi::ext {
namespace {

Cover cover_for(const Mapper_options& options) {
  if (options.cover != Cover::automatic) return options.cover;
  return uses_neighbour_graph(options) && options.bounds.empty() ? Cover::trimmed : Cover::uniform;
}

// Under l lenses a point can lie in 2^l nodes, which span 2^(2^l) simplices. Triangles are enough to fill false loops.
std::size_t max_dimension_for(std::size_t lenses, const Mapper_options& options) {
  return options.max_dimension.value_or(lenses >= 3 && !has_own_clusterer(options) ? 2 : SIZE_MAX);
}

std::vector<Index> rows_in_no_vertex(const Mapper_complex& complex, std::size_t rows) {
  std::vector<bool> covered(rows);
  for (Index vertex : vertices_of(complex)) {
    for (Index member : complex.nodes[vertex].members) covered[member] = true;
  }
  std::vector<Index> left;
  for (Index row = 0; row < rows; ++row) {
    if (!covered[row]) left.push_back(row);
  }
  return left;
}

bool lies_in(Index row, std::span<const Index> patch, std::span<const Interval_cover> covers) {
  if (patch.size() != covers.size() || row >= covers.front().points()) return false;
  for (std::size_t lens = 0; lens < covers.size(); ++lens) {
    const auto [first, end] = covers[lens].intervals_of(row);
    if (patch[lens] < first || patch[lens] >= end) return false;
  }
  return true;
}

}  // namespace

void check(const Mapper_options& options, std::size_t lenses) {
  check(options.hdbscan);
  if (!options.resolutions.empty()) require_one_or_each(options.resolutions, "resolutions", lenses, "lenses");
  require_one_or_each(options.gains, "gains", lenses, "lenses");
  if (options.bounds.empty()) return;
  require_one_or_each(options.bounds, "pairs of bounds", lenses, "lenses");
  require(cover_for(options) == Cover::uniform, "bounds on the lenses need the uniform cover");
}

void check(const Mapper_complex& complex, const Cloud& cloud, const Mapper_options& options) {
  const Matrix<double>& lenses = complex.lenses;
  require(lenses.rows() == cloud.size(), "the complex was built on ", lenses.rows(), " rows; got ", cloud.size());
  require_coordinates(lenses, "the lenses");
  require(lenses.cols() > 0, "the complex has no lenses; build it again");
  check(options, lenses.cols());
}

std::vector<Interval_cover> lay_covers(Matrix_view<double> lenses, Surveyed_cloud& cloud,
                                       const Mapper_options& options) {
  std::vector<std::size_t> resolutions = options.resolutions;
  if (resolutions.empty()) {
    const bool by_graph = uses_neighbour_graph(options);
    resolutions = {by_graph ? resolution_for_graph(lenses, cloud) : default_resolution(lenses.cols())};
  }
  // GUDHI closes its intervals only where three can meet.
  const bool closed = std::ranges::max(options.gains) >= 0.5;

  std::vector<Interval_cover> covers;
  for (std::size_t lens = 0; lens < lenses.rows(); ++lens) {
    const std::size_t count = entry_for(resolutions, lens);
    std::vector<double> values(lenses[lens].begin(), lenses[lens].end());
    if (cover_for(options) == Cover::quantile) values = scaled_ranks(values);
    if (cover_for(options) == Cover::trimmed) values = trimmed(values, count);
    const auto bounds = options.bounds.empty() ? std::nullopt : std::optional(entry_for(options.bounds, lens));
    covers.emplace_back(std::move(values), count, entry_for(options.gains, lens), closed, bounds);
  }
  return covers;
}

std::vector<Interval_cover> covers_of(const Mapper_complex& complex, Surveyed_cloud& cloud,
                                      const Mapper_options& options) {
  std::vector<Interval_cover> covers = lay_covers(transposed(complex.lenses.view()), cloud, options);
  for (const Mapper_node& node : complex.nodes) {
    require(std::ranges::any_of(node.members, [&](Index row) { return lies_in(row, node.patch, covers); }),
            "the complex was built with other options");
  }
  return covers;
}

Mapper_complex complex_over(std::span<const Interval_cover> covers, Surveyed_cloud& cloud,
                            const Mapper_options& options, Job& job) {
  Mapper_complex complex;
  complex.nodes = find_nodes(cloud, patches_of(covers, job), options, job);
  const std::size_t max_dimension = max_dimension_for(covers.size(), options);
  complex.simplices = nerve_of(complex.nodes, cloud.size(), max_dimension, job, options.min_node_size);
  complex.noise = rows_in_no_vertex(complex, cloud.size());
  return complex;
}

}  // namespace Gudhi::ext

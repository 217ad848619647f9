#include "mapper/src/spine/phases/skeleton.h"

#include "common/src/neighbours/cloud_space.h"
#include "mapper/src/clustering/density_clusters.h"
#include "mapper/src/complex/nerve.h"
#include "mapper/src/complex/nodes.h"

namespace Gudhi::ext::spine {
namespace {

// The paper's overlap of 0.25, in GUDHI's terms.
constexpr double gain = 0.2;

std::vector<Patch> patches_in_order(std::vector<double> lens, std::size_t count, Job& job) {
  const Interval_cover cover(std::move(lens), count, gain, true);
  std::vector<Patch> patches = patches_of({&cover, 1}, job);
  std::ranges::sort(patches, {}, &Patch::intervals);
  return patches;
}

}  // namespace

Class_graph density_skeleton(const Frame& frame, Points_view points, std::vector<double> lens,
                             std::size_t min_cluster_size, Job& job) {
  const std::size_t count = default_resolution(points.rows());
  const auto smaller_than = [](std::size_t size) {
    return [size](const Patch& patch) { return patch.rows.size() < size; };
  };
  std::vector<Patch> patches = patches_in_order(lens, count, job);
  if (patches.size() < count || std::ranges::any_of(patches, smaller_than(2 * min_cluster_size))) {
    patches = patches_in_order(scaled_ranks(lens), count, job);
  }
  std::erase_if(patches, smaller_than(min_cluster_size));
  const auto cluster = [&](const Patch& patch) {
    return density_clusters(take_rows(points, patch.rows), {std::min(min_cluster_size, patch.rows.size() - 1), 5}, job);
  };
  const auto center_of = [&](std::span<const Index> rows) { return mean_of(points, rows); };
  const auto nodes = cluster_patches(*Cloud_space::of(points, job), patches, cluster, {true, true, center_of}, job);
  Points vertices(0, points.cols());
  for (const Mapper_node& node : nodes) vertices.append(node.center);
  if (nodes.empty()) vertices.append(mean_of(points, first_indices(points.rows())));
  return {frame, vertices, nerve_edges(nodes, points.rows(), job)};
}

}  // namespace Gudhi::ext::spine

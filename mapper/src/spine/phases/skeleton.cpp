#include "mapper/src/spine/phases/skeleton.h"

#include "common/src/kmeans/kmeans.h"
#include "common/src/search/nearest.h"
#include "mapper/src/clustering/density_clusters.h"
#include "mapper/src/complex/lens.h"
#include "mapper/src/complex/nerve.h"
#include "mapper/src/complex/nodes.h"
#include "mapper/src/spine/model/quotas.h"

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

Class_graph graph_of(const Frame& frame, Points_view points, std::span<const Patch> patches,
                     const Patch_clusterer& cluster, Job& job) {
  const auto center_of = [&](std::span<const Index> rows) { return mean_of(points, rows); };
  const auto nodes = cluster_patches(*Metric_space::of(points, job), patches, cluster, {true, true, center_of}, job);
  Points vertices(0, points.cols());
  for (const Mapper_node& node : nodes) vertices.append(node.center);
  if (nodes.empty()) vertices.append(mean_of(points, first_indices(points.rows())));
  return {frame, vertices, nerve_edges(nodes, points.rows(), job)};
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
  return graph_of(frame, points, patches, cluster, job);
}

Class_graph sized_skeleton(const Frame& frame, Points_view points, std::span<const double> lens, std::size_t size,
                           const Skeleton_settings& settings, Random& random, Job& job) {
  // As many intervals as a grid of this size has rows: thinner slabs make poor clusters, and thicker ones few edges.
  const double axes = std::min(settings.max_axes, static_cast<double>(points.cols()));
  const auto count = static_cast<std::size_t>(std::ceil(std::pow(static_cast<double>(size), 1 / axes) - 1e-9));
  const std::vector<Patch> patches = patches_in_order(scaled_ranks(lens), count, job);
  std::vector<std::size_t> sizes;
  for (const Patch& patch : patches) sizes.push_back(patch.rows.size());
  const auto clusters = apportion_by_size(size, sizes, 1);
  const std::uint64_t seed = random.bits();
  const auto cluster = [&](const Patch& slab) {
    const std::size_t number = &slab - patches.data();
    const Points own = take_rows(points, slab.rows);
    const Points_view patch = own;
    const Pool pool(patch);
    Random draws(seed + number);
    const Points centers = kmeans(pool, clusters[number], settings.lloyd, draws, job);
    const auto nearest = nearest_centers(Cell_set(Frame(centers), centers), patch);
    return std::vector<int>(nearest.begin(), nearest.end());
  };
  return graph_of(frame, points, patches, cluster, job);
}

}  // namespace Gudhi::ext::spine

#include "mapper/src/complex/nodes.h"

#include <map>

#include "common/src/numeric/indices.h"
#include "common/src/runtime/errors.h"
#include "common/src/search/kd_tree.h"

namespace Gudhi::ext {
namespace {

// Gives each noise point the label of its nearest inlier. Ties go by coordinates, so that row order plays no part.
void attach_to_nearest(Points_view points, std::vector<int>& labels, Job& job) {
  std::vector<Index> inliers, noise;
  for (Index i = 0; i < labels.size(); ++i) (labels[i] < 0 ? noise : inliers).push_back(i);
  if (noise.empty()) return;
  const Kd_tree tree(take_rows(points, inliers), job);
  const Points queries = take_rows(points, noise);
  const std::vector<Index> order = spatial_order(queries, job);
  job.for_blocks(order.size(), packet_size, [&](std::size_t begin, std::size_t end) {
    Packet packet;
    packet.load(tree.frame(), end - begin, [&](std::size_t lane) { return queries[order[begin + lane]]; });
    Lane_feet nearest;
    tree.search(packet, [&](std::size_t lane, Index place) {
      Foot& best = nearest[lane];
      const double distance = squared_distance(packet[lane], tree.points()[place]);
      if (distance > best.squared_distance) return;
      if (distance == best.squared_distance &&
          !std::ranges::lexicographical_compare(tree.points()[place], tree.points()[best.cell.index])) {
        return;
      }
      best = {distance, {false, place}};
      packet.set_radius(lane, distance);
    });
    for (std::size_t lane = 0; lane < packet.size(); ++lane) {
      labels[noise[order[begin + lane]]] = labels[inliers[tree.rows()[nearest[lane].cell.index]]];
    }
  });
}

std::vector<Mapper_node> nodes_of(const Patch& patch, Points_view points, std::vector<int> labels, bool attach_noise,
                                  Job& job) {
  require(labels.size() == points.rows(), "the clusterer returned ", labels.size(), " labels for ", points.rows(),
          " points");
  if (attach_noise && std::ranges::max(labels) < 0) std::ranges::fill(labels, 0);
  std::map<int, std::vector<Index>> inliers;
  for (Index i = 0; i < labels.size(); ++i) {
    if (labels[i] >= 0) inliers[labels[i]].push_back(i);
  }
  std::vector<Mapper_node> nodes;
  for (const auto& [label, rows] : inliers) {
    for (Index i : rows) labels[i] = static_cast<int>(nodes.size());
    nodes.push_back({patch.intervals, {}, mean_of(points, rows)});
  }
  if (attach_noise && nodes.size() == 1) std::ranges::fill(labels, 0);
  if (attach_noise) attach_to_nearest(points, labels, job);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (labels[i] >= 0) nodes[labels[i]].members.push_back(patch.rows[i]);
  }
  return nodes;
}

}  // namespace

std::vector<Mapper_node> cluster_patches(Points_view points, std::span<const Patch> patches,
                                         const Patch_clusterer& clusterer, bool attach_noise, bool in_parallel,
                                         Job& job) {
  std::vector<std::vector<Mapper_node>> by_patch(patches.size());
  auto order = first_indices(patches.size());
  // The largest go first, so that the threads finish together.
  if (in_parallel) std::ranges::stable_sort(order, std::greater{}, [&](Index i) { return patches[i].rows.size(); });
  const auto cluster = [&](std::size_t turn) {
    const Index number = order[turn];
    const Points own = take_rows(points, patches[number].rows);
    auto labels = own.rows() == 1 ? std::vector<int>{0} : clusterer(number, own);
    by_patch[number] = nodes_of(patches[number], own, std::move(labels), attach_noise, job);
  };
  job.for_each(order.size(), cluster, in_parallel);
  std::vector<Mapper_node> nodes;
  for (auto& list : by_patch) std::ranges::move(list, std::back_inserter(nodes));
  return nodes;
}

}  // namespace Gudhi::ext

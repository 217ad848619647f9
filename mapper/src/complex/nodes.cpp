#include "mapper/src/complex/nodes.h"

#include <map>

#include "common/src/runtime/errors.h"

namespace Gudhi::ext {
namespace {

// Gives each noise row the label of its nearest inlier. Ties go by coordinates, so that row order plays no part.
void attach_to_nearest(const Metric_space& space, std::span<const Index> rows, std::vector<int>& labels, Job& job) {
  std::vector<std::pair<Index, int>> inliers;
  std::vector<Index> noise, queries, candidates;
  for (Index i = 0; i < rows.size(); ++i) {
    const Index point = space.points_of_rows()[rows[i]];
    if (labels[i] >= 0) {
      inliers.emplace_back(point, labels[i]);
    } else {
      noise.push_back(i);
      queries.push_back(point);
    }
  }
  if (noise.empty()) return;
  std::ranges::sort(inliers);
  for (const auto& [point, label] : inliers) candidates.push_back(point);
  const std::vector<Neighbour> nearest = space.nearest_among(candidates, queries, job);
  for (std::size_t i = 0; i < noise.size(); ++i) labels[noise[i]] = inliers[nearest[i].point()].second;
}

std::vector<Mapper_node> nodes_of(const Metric_space& space, const Patch& patch, std::vector<int> labels,
                                  const Node_options& options, Job& job) {
  require(labels.size() == patch.rows.size(), "the clusterer returned ", labels.size(), " labels for ",
          patch.rows.size(), " points");
  if (options.attach_noise && std::ranges::max(labels) < 0) std::ranges::fill(labels, 0);
  std::map<int, std::vector<Index>> inliers;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (labels[i] >= 0) inliers[labels[i]].push_back(patch.rows[i]);
  }
  std::vector<Mapper_node> nodes;
  std::map<int, int> numbers;
  for (const auto& [label, rows] : inliers) {
    numbers[label] = static_cast<int>(nodes.size());
    nodes.push_back({patch.intervals, {}, options.center_of ? options.center_of(rows) : std::vector<double>()});
  }
  for (int& label : labels) label = label < 0 ? -1 : numbers[label];
  if (options.attach_noise && nodes.size() == 1) std::ranges::fill(labels, 0);
  if (options.attach_noise) attach_to_nearest(space, patch.rows, labels, job);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (labels[i] >= 0) nodes[labels[i]].members.push_back(patch.rows[i]);
  }
  return nodes;
}

}  // namespace

std::vector<Mapper_node> cluster_patches(const Metric_space& space, std::span<const Patch> patches,
                                         const Patch_clusterer& clusterer, const Node_options& options, Job& job) {
  std::vector<std::vector<Mapper_node>> by_patch(patches.size());
  auto order = first_indices(patches.size());
  // The largest go first, so that the threads finish together.
  if (options.in_parallel)
    std::ranges::stable_sort(order, std::greater{}, [&](Index i) { return patches[i].rows.size(); });
  const auto cluster = [&](std::size_t turn) {
    const Patch& patch = patches[order[turn]];
    by_patch[order[turn]] = nodes_of(space, patch, clusterer(patch), options, job);
  };
  job.for_each(order.size(), cluster, options.in_parallel);
  std::vector<Mapper_node> nodes;
  for (auto& list : by_patch) std::ranges::move(list, std::back_inserter(nodes));
  return nodes;
}

}  // namespace Gudhi::ext

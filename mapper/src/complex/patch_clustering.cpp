#include "mapper/src/complex/patch_clustering.h"

#include "common/src/neighbours/sphere.h"
#include "common/src/runtime/errors.h"
#include "mapper/src/clustering/density_clusters.h"
#include "mapper/src/clustering/graph_clusters.h"
#include "mapper/src/complex/bridges.h"
#include "mapper/src/complex/cracks.h"
#include "mapper/src/complex/nodes.h"

namespace Gudhi::ext {
namespace {

using Pairs = std::vector<std::array<Index, 2>>;

const Points_view* coordinates_of(const Cloud& cloud) {
  return cloud.distance == Distance::precomputed ? nullptr : std::get_if<Points_view>(&cloud.rows);
}

std::vector<double> center_of(const Surveyed_cloud& surveyed, std::span<const Index> rows) {
  const Points_view* points = coordinates_of(surveyed.cloud());
  return points != nullptr ? mean_of(*points, surveyed.in_cloud(rows)) : std::vector<double>();
}

// A patch as a Clusterer gets it.
Points points_of(const Cloud& cloud, std::span<const Index> rows) {
  const auto all = std::get<Points_view>(cloud.rows);
  if (cloud.distance == Distance::euclidean) return take_rows(all, rows);
  if (cloud.distance != Distance::precomputed) return on_sphere(take_rows(all, rows), cloud.distance);
  Points block(rows.size(), rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t j = 0; j < rows.size(); ++j) block[i][j] = all[rows[i]][rows[j]];
  }
  return block;
}

std::vector<Mapper_node> cluster_each_alone(const Surveyed_cloud& surveyed, std::span<const Patch> patches,
                                            const Mapper_options& options, Job& job) {
  const Cloud& cloud = surveyed.cloud();
  const bool built_in = !has_own_clusterer(options);
  require(!built_in || coordinates_of(cloud) != nullptr,
          "hdbscan needs dense points; the default clustering takes sparse ones and precomputed distances too");
  require(!options.clusterer || options.row_clusterer || std::holds_alternative<Points_view>(cloud.rows),
          "sparse points need a row_clusterer in place of the clusterer");
  const auto label = [&](std::span<const Index> rows) {
    if (rows.size() == 1) return std::vector<int>{0};
    if (options.row_clusterer) return options.row_clusterer(rows);
    const Points points = points_of(cloud, rows);
    return built_in ? density_clusters(points, options.hdbscan, job) : options.clusterer(points);
  };
  const auto cluster = [&](const Patch& patch) {
    std::vector<int> labels = label(surveyed.in_cloud(patch.rows));
    job.advance();
    return labels;
  };
  const bool attach = options.noise == Noise::attach || (options.noise == Noise::automatic && built_in);
  job.begin("clustering", patches.size());
  return cluster_patches(surveyed.space(), patches, cluster,
                         {attach, built_in, std::bind_front(center_of, std::cref(surveyed))}, job);
}

void mark_small_clusters(std::vector<int>& labels, std::size_t min_size) {
  std::vector<std::size_t> sizes(std::ranges::max(labels) + 1);
  for (int label : labels) ++sizes[label];
  for (int& label : labels) label = sizes[label] < min_size ? -1 : label;
}

// The contacts between points of each patch, as pairs of its nodes.
Pairs nodes_of_contacts(std::span<const Mapper_node> nodes, std::span<const Patch> patches,
                        std::span<const Pairs> contacts, const Metric_space& space) {
  Pairs touching;
  std::vector<Index> node_at(space.size(), no_index);
  for (Index patch = 0, node = 0; patch < patches.size(); ++patch) {
    const Index first = node;
    for (; node < nodes.size() && nodes[node].patch == patches[patch].intervals; ++node) {
      for (Index row : nodes[node].members) node_at[space.points_of_rows()[row]] = node;
    }
    const auto is_here = [&](Index point) { return node_at[point] >= first && node_at[point] < node; };
    for (const auto [a, b] : contacts[patch]) {
      if (is_here(a) && is_here(b)) touching.push_back({node_at[a], node_at[b]});
    }
  }
  return touching;
}

std::vector<Mapper_node> cluster_by_graph(Surveyed_cloud& surveyed, std::vector<Patch> patches,
                                          const Mapper_options& options, Job& job) {
  const Neighbour_graph& graph = surveyed.graph();
  const auto points = surveyed.space().points_of_rows();
  const auto is_noise = [&](Index row) { return graph.is_noise(points[row]); };
  // The graph has attached its noise already.
  const bool attach = options.noise != Noise::drop;
  for (Patch& patch : patches) {
    if (!attach) std::erase_if(patch.rows, is_noise);
  }
  std::erase_if(patches, [](const Patch& patch) { return patch.rows.empty(); });
  std::ranges::sort(patches, {}, &Patch::intervals);

  std::vector<Graph_clusterer> clusterers(job.threads(), Graph_clusterer(graph));
  std::vector<Pairs> contacts(patches.size());
  const auto cluster = [&](const Patch& patch) {
    std::vector<Index> own;
    for (Index row : patch.rows) own.push_back(points[row]);
    Graph_clusters clusters = clusterers[clusterers.size() > 1 ? Job::worker() : 0](own, job);
    contacts[&patch - patches.data()] = std::move(clusters.contacts);
    mark_small_clusters(clusters.labels, options.hdbscan.min_cluster_size);
    job.advance();
    return std::move(clusters.labels);
  };
  job.begin("clustering", patches.size());
  std::vector<Mapper_node> nodes = cluster_patches(surveyed.space(), patches, cluster, {attach, true}, job);
  if (std::ranges::max(options.gains) > 0 && !nodes.empty()) {
    const bool has_one_lens = nodes.front().patch.size() == 1;
    const auto touching = has_one_lens ? nodes_of_contacts(nodes, patches, contacts, surveyed.space()) : Pairs();
    bridge_empty_overlaps(nodes, surveyed.space(), graph, job);
    close_cracks(nodes, touching, points.size(), job);
  }
  for (Mapper_node& node : nodes) {
    std::vector<Index> sound = node.members;
    std::erase_if(sound, is_noise);
    node.center = center_of(surveyed, sound.empty() ? node.members : sound);
  }
  return nodes;
}

}  // namespace

std::vector<Mapper_node> find_nodes(Surveyed_cloud& cloud, std::vector<Patch> patches, const Mapper_options& options,
                                    Job& job) {
  return uses_neighbour_graph(options) ? cluster_by_graph(cloud, std::move(patches), options, job)
                                       : cluster_each_alone(cloud, patches, options, job);
}

}  // namespace Gudhi::ext

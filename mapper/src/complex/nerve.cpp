#include "mapper/src/complex/nerve.h"

#include <boost/container_hash/hash.hpp>
#include <unordered_set>

#include "common/src/containers/adjacency.h"
#include "common/src/numeric/indices.h"
#include "common/src/runtime/errors.h"

// GUDHI 3.13 defines this function in a header without `inline`, which would clash with a program's own copy.
#define set_seed gudhi_ext_set_seed
#include <gudhi/GIC.h>
#undef set_seed

namespace Gudhi::ext {
namespace {

constexpr double max_simplices = 5e7;

using Memberships = std::vector<std::vector<int>>;

// Cover_complex spends 274 bytes on a point, so it gets one point for each distinct list of nodes.
Memberships distinct_memberships(std::span<const Mapper_node> nodes, std::size_t points, std::size_t min_size) {
  const Adjacency nodes_at = sets_holding(points, nodes.size(), [&](Index node) {
    const std::span<const Index> members = nodes[node].members;
    return members.size() < min_size ? members.first(0) : members;
  });
  std::unordered_set<std::vector<int>, boost::hash<std::vector<int>>> distinct;
  std::vector<int> list;
  for (std::size_t point = 0; point < points; ++point) {
    list.assign(nodes_at[point].begin(), nodes_at[point].end());
    if (!list.empty()) distinct.insert(list);
  }
  return {distinct.begin(), distinct.end()};
}

void require_small_nerve(const Memberships& memberships, std::size_t max_dimension) {
  double total = 0;
  for (const auto& list : memberships) {
    double faces = 1;
    for (std::size_t dimension = 0; dimension < list.size() && dimension <= max_dimension; ++dimension) {
      faces *= static_cast<double>(list.size() - dimension) / static_cast<double>(dimension + 1);
      total += faces;
    }
  }
  require(total <= max_simplices, "the nerve could have ", total, " simplices, past the limit of ", max_simplices,
          "; set max_dimension, or use fewer lenses or lower gains");
}

// The complex that Cover_complex fills, which has no cap on the dimension of its own.
class Skeleton {
 public:
  Skeleton(std::size_t max_dimension, Job& job) : max_dimension_(max_dimension), pulse_(job) {}

  void insert_simplex_and_subfaces(std::span<const int> vertices, double /*filtration*/) {
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      pulse_();
      face_.push_back(vertices[i]);
      if (layers_.size() < face_.size()) layers_.emplace_back(0, face_.size());
      layers_[face_.size() - 1].append(face_);
      if (face_.size() <= max_dimension_) insert_simplex_and_subfaces(vertices.subspan(i + 1), 0);
      face_.pop_back();
    }
  }

  std::vector<Matrix<Index>> distinct_layers() {
    for (Matrix<Index>& layer : layers_) {
      std::vector<Index> order = first_indices(layer.rows());
      std::sort(order.begin(), order.end(), [&](Index a, Index b) {
        pulse_();
        return std::ranges::lexicographical_compare(layer[a], layer[b]);
      });
      const auto repeats =
          std::ranges::unique(order, [&](Index a, Index b) { return std::ranges::equal(layer[a], layer[b]); });
      order.erase(repeats.begin(), repeats.end());
      layer = take_rows(layer.view(), order);
    }
    return std::move(layers_);
  }

 private:
  std::size_t max_dimension_;
  Pulse pulse_;
  std::vector<Index> face_;
  std::vector<Matrix<Index>> layers_;
};

}  // namespace

std::vector<Matrix<Index>> nerve_of(std::span<const Mapper_node> nodes, std::size_t points, std::size_t max_dimension,
                                    Job& job, std::size_t min_size) {
  const Memberships memberships = distinct_memberships(nodes, points, min_size);
  if (memberships.empty()) return {};
  require_small_nerve(memberships, max_dimension);

  // Cover_complex needs these calls in this order, colours included, and checks none of that.
  cover_complex::Cover_complex<std::vector<double>> cover;
  cover.set_type("Nerve");
  cover.set_point_cloud_from_range(std::vector<std::vector<double>>(memberships.size()));
  cover.set_color_from_range(std::vector<double>(memberships.size()));
  cover.set_cover_from_range(memberships);
  cover.find_simplices();
  Skeleton skeleton(max_dimension, job);
  cover.create_complex(skeleton);
  return skeleton.distinct_layers();
}

std::vector<std::array<Index, 2>> nerve_edges(std::span<const Mapper_node> nodes, std::size_t points, Job& job) {
  const auto simplices = nerve_of(nodes, points, 1, job);
  std::vector<std::array<Index, 2>> edges;
  for (std::size_t i = 0; simplices.size() > 1 && i < simplices[1].rows(); ++i)
    edges.push_back({simplices[1][i][0], simplices[1][i][1]});
  return edges;
}

}  // namespace Gudhi::ext

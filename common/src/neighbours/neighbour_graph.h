#pragma once

#include "common/src/containers/adjacency.h"
#include "common/src/neighbours/metric_space.h"

namespace Gudhi::ext {

// A graph on the distinct points of a cloud that is connected where the cloud is, at whatever density.
//
// Each point is joined to its nearest ones: so many that chance gaps do not cut a curve, but never across a gap that is
// wide for either end. Stray points, and groups of fewer than `min_samples`, are noise. Each of those hangs by one edge
// from its nearest other point, so that it bridges nothing.
class Neighbour_graph {
 public:
  Neighbour_graph(const Metric_space& space, std::size_t min_samples, Job& job);

  std::size_t size() const { return edges_.size(); }
  std::span<const Index> neighbours(Index point) const { return edges_[point]; }
  const Adjacency& edges() const { return edges_; }
  bool is_noise(Index point) const { return is_noise_[point] != 0; }
  // A point that stands for this one's component. Each stray is apart here.
  Index component_of(Index point) const { return components_[point]; }
  // How many nearest points each was offered.
  std::size_t reach() const { return reach_; }
  // An estimate of the intrinsic one, from 1 to 100.
  double dimension() const { return dimension_; }
  // The square of the longest edge that a point could have.
  double squared_range(Index point) const { return squared_ranges_[point]; }
  // The logarithm of the density around each point, up to a constant.
  const std::vector<double>& log_densities() const { return log_densities_; }

 private:
  Adjacency edges_;
  std::vector<std::uint8_t> is_noise_;
  std::vector<Index> components_;
  std::vector<double> log_densities_, squared_ranges_;
  std::size_t reach_ = 0;
  double dimension_ = 1;
};

// The length of the lists that a graph on so many points is built from.
std::size_t list_length_for(std::size_t points, std::size_t min_samples);

}  // namespace Gudhi::ext

#pragma once

#include <gudhi_ext/cloud.h>

#include <memory>

#include "common/src/neighbours/metric_space.h"
#include "common/src/runtime/random.h"

namespace Gudhi::ext {

// The distinct points of a whole cloud, whatever form its rows have. They can be projected, and searched from new rows.
class Cloud_space : public Metric_space {
 public:
  // Checks the cloud, which must outlive the space.
  static std::unique_ptr<Cloud_space> of(const Cloud& cloud, Job& job);

  // For weights that add up to 0, each point's inner product with the weighted sum of the points, up to a constant.
  // Points are taken from `origin`, which should lie among those that have weight.
  virtual std::vector<double> inner_products(std::span<const double> weights, Index origin) const = 0;
  // A value for each point that favours no direction of the cloud.
  virtual std::vector<double> generic_values(Random& random) const { return random.centred(size()); }

  // Finds the `count` nearest points to each of some new rows, which have the cloud's columns and sound values.
  using Search = std::function<Neighbour_lists(const Table& rows, std::size_t count, Job& job)>;
  // It holds whatever speeds it up, and needs the space but no longer the cloud.
  virtual Search search(Job& job) const = 0;
};

// Its forms, each in the file of its name.
std::unique_ptr<Cloud_space> dense_space(Points_view points, Distance distance, Job& job);
std::unique_ptr<Cloud_space> sparse_space(const Sparse_view& points, Distance distance, Job& job);
std::unique_ptr<Cloud_space> precomputed_space(Matrix_view<double> distances, Job& job);

}  // namespace Gudhi::ext

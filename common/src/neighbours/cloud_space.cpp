#include "common/src/neighbours/cloud_space.h"

#include "common/src/runtime/errors.h"

namespace Gudhi::ext {

std::unique_ptr<Cloud_space> Cloud_space::of(const Cloud& cloud, Job& job) {
  require(cloud.size() <= Neighbour::max_points, "got ", cloud.size(), " rows, past the limit of ",
          Neighbour::max_points);
  const bool is_precomputed = cloud.distance == Distance::precomputed;
  if (const auto* dense = std::get_if<Points_view>(&cloud.rows)) {
    return is_precomputed ? precomputed_space(*dense, job) : dense_space(*dense, cloud.distance, job);
  }
  require(!is_precomputed, "precomputed distances must be dense, since an absent entry would be a distance of 0");
  return sparse_space(std::get<Sparse_view>(cloud.rows), cloud.distance, job);
}

}  // namespace Gudhi::ext

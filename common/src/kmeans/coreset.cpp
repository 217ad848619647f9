#include "common/src/kmeans/coreset.h"

#include "common/src/search/nearest.h"

namespace Gudhi::ext {

Rough_clustering::Rough_clustering(const Moments& moments)
    : centers(Points_view(moments.mean.data(), 1, moments.mean.size())),
      masses{moments.mass},
      distortion(moments.variance * moments.mass) {}

Rough_clustering::Rough_clustering(const Pool& pool, Points centers, Job& job) : centers(std::move(centers)) {
  Cell_sums sums = cell_sums(pool, this->centers, job);
  masses = std::move(sums.masses);
  distortion = sums.distortion;
}

Weighted_points<> coreset_of(const Pool& pool, const Rough_clustering& rough, std::size_t size, Random& random,
                             Job& job) {
  const std::uint64_t seed = random.bits();
  const double half = 0.5 * static_cast<double>(size);
  const auto count = static_cast<double>(rough.centers.rows());
  const Cell_set cells(Frame(rough.centers), rough.centers);
  const auto add = [&](Weighted_points<>& sample, const Weighted_points<>& piece, std::size_t number) {
    Random draws(seed + number);
    const auto nearest = count == 1 ? std::vector<Index>(piece.size()) : nearest_centers(cells, piece.points);
    for (std::size_t i = 0; i < piece.size(); ++i) {
      const double weight = piece.weights[i];
      const double cost = weight * squared_distance(piece.points[i], rough.centers[nearest[i]]);
      const double share_of_distortion = rough.distortion > 0 ? cost / rough.distortion : 0;
      const double share_of_cell = weight / (count * rough.masses[nearest[i]]);
      const double chance = std::min(1.0, half * (share_of_distortion + share_of_cell));
      if (draws.uniform() < chance) sample.append(piece.points[i], weight / chance);
    }
  };
  const auto merge = [](Weighted_points<>& sample, const Weighted_points<>& more) { sample.append(more); };
  return pool.reduce(job, Weighted_points<>(pool.dimension()), add, merge);
}

}  // namespace Gudhi::ext

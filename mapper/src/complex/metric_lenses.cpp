#include "mapper/src/complex/metric_lenses.h"

#include "common/src/runtime/random.h"
#include "mapper/src/complex/lanczos.h"

namespace Gudhi::ext {
namespace {

std::vector<Index> sample_of(const Metric_space& space, std::size_t most) {
  std::vector<Index> sample = Random(0).permutation(space.size());
  sample.resize(std::min(most, sample.size()));
  return sample;
}

// The cloud without its outliers: the points over three times as far from a central one as nine tenths of them are.
struct Bulk {
  explicit Bulk(const Metric_space& space) {
    constexpr std::size_t candidates = 7;
    std::vector<double> distances(space.size()), from_center;
    for (Index candidate : sample_of(space, candidates)) {
      space.squared_distances(candidate, distances);
      const double reach = quantile_of(distances, 0.9);
      if (reach >= squared_radius * (1 - 1e-9)) continue;
      squared_radius = reach;
      center = candidate;
      from_center = distances;
    }
    for (Index point = 0; point < space.size(); ++point) {
      weights.push_back(from_center[point] > 9.01 * squared_radius ? 0 : space.counts()[point]);
    }
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights) weight /= total;
  }

  Index center = 0;
  double squared_radius = infinity;
  std::vector<double> weights;  // which add up to 1
};

}  // namespace

// With W for the weights and G for the inner products around the weighted mean, the components are G W^(1/2) u for the
// eigenvectors u of W^(1/2) G W^(1/2).
Points principal_coordinates(const Metric_space& space, std::size_t count, Job& job) {
  const std::size_t size = space.size();
  Points coordinates(count, size), known(0, size);
  if (size < 2) return coordinates;
  const Bulk bulk(space);
  std::vector<double> roots(size);
  std::ranges::transform(bulk.weights, roots.begin(), [](double weight) { return std::sqrt(weight); });

  // In units of the bulk's radius, so that no square overflows.
  const auto project = [&](Point vector) {
    job.poll();
    const double mean = dot(vector, roots);
    std::vector<double> weights(size);
    for (std::size_t i = 0; i < size; ++i)
      weights[i] = (roots[i] * vector[i] - mean * bulk.weights[i]) / bulk.squared_radius;
    std::vector<double> products = space.inner_products(weights, bulk.center);
    const double offset = dot(products, bulk.weights);
    for (double& product : products) product -= offset;
    return products;
  };
  const auto multiply = [&](Point vector) {
    std::vector<double> products = project(vector);
    for (std::size_t i = 0; i < size; ++i) products[i] *= roots[i];
    return products;
  };
  Random random(0);
  for (std::size_t component = 0; component < count; ++component) {
    std::vector<double> start = space.generic_values(random);
    const double mean = dot(start, bulk.weights);
    for (std::size_t i = 0; i < size; ++i) start[i] = (start[i] - mean) * roots[i];
    const Eigenpair pair = leading_eigenpair(multiply, std::move(start), known, {40, 1e-9});
    if (!(pair.value > 1e-12)) break;  // the cloud has no more directions
    known.append(pair.vector);
    add_scaled(coordinates[component], std::sqrt(bulk.squared_radius / pair.value), project(pair.vector));
    fix_sign(coordinates[component]);
  }
  return coordinates;
}

std::vector<double> eccentricities(const Metric_space& space, Job& job) {
  constexpr std::size_t max_landmarks = 1024, parts = 8;
  const std::vector<Index> landmarks = sample_of(space, max_landmarks);
  const double total = sum_of(landmarks.size(), [&](std::size_t i) { return space.counts()[landmarks[i]]; });
  Matrix<double> sums(parts, space.size());
  job.for_each(parts, [&](std::size_t part) {
    std::vector<double> distances(space.size());
    for (std::size_t i = part; i < landmarks.size(); i += parts) {
      job.poll();
      space.squared_distances(landmarks[i], distances);
      for (double& distance : distances) distance = std::sqrt(distance);
      add_scaled(sums[part], space.counts()[landmarks[i]] / total, distances);
    }
  });
  std::vector<double> means(space.size());
  for (std::size_t part = 0; part < parts; ++part) add_scaled(means, 1, sums[part]);
  return means;
}

}  // namespace Gudhi::ext

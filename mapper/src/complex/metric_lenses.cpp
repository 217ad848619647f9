#include "mapper/src/complex/metric_lenses.h"

#include <functional>
#include <ranges>

#include "common/src/runtime/random.h"
#include "mapper/src/complex/lanczos.h"

namespace Gudhi::ext {
namespace {

// Fill values throw any share of the rows so far out that, beside them, the others would look like one point. The
// mainland is the largest group, of a tenth of the points or more, from which all others are a thousand radii away.
// Where there is none it is the whole cloud. Its points come in random order.
std::vector<Index> mainland_of(const Metric_space& space) {
  constexpr std::size_t candidates = 16;
  constexpr double squared_gap = 1e6;
  const auto is_gap = [](double inner, double outer) { return outer > squared_gap * inner; };
  const std::vector<Index> points = Random(0).permutation(space.size());
  const auto least = std::max(std::ssize(points) / 10, std::min(10z, std::ssize(points) / 2 + 1));
  std::vector<Index> mainland;
  std::vector<double> distances(space.size());
  for (Index candidate : points | std::views::take(candidates)) {
    space.squared_distances(candidate, distances);
    const double farthest = std::ranges::max(distances);
    if (std::ranges::count_if(distances, std::bind_back(is_gap, farthest)) < least) continue;
    std::vector<double> sorted = distances;
    std::ranges::sort(sorted);
    const auto shore = std::adjacent_find(sorted.begin() + least - 1, sorted.end(), is_gap);
    if (shore == sorted.end() || shore - sorted.begin() < std::ssize(mainland)) continue;
    mainland = points;
    std::erase_if(mainland, [&](Index point) { return distances[point] > *shore; });
    if (2 * mainland.size() > points.size()) break;
  }
  return mainland.empty() ? points : mainland;
}

// The cloud without its outliers: the points over three times as far from a central one as nine tenths of the mainland.
struct Bulk {
  explicit Bulk(const Metric_space& space) {
    constexpr std::size_t candidates = 7;
    std::vector<double> distances(space.size()), from_center;
    const std::vector<Index> mainland = mainland_of(space);
    const double share = static_cast<double>(mainland.size()) / static_cast<double>(space.size());
    for (Index candidate : mainland | std::views::take(candidates)) {
      space.squared_distances(candidate, distances);
      const double reach = quantile_of(distances, 0.9 * share);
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

// Dozens of groups of filled rows, each a gulf away from the next, would leave the bulk a sliver of any cover.
void close_gulfs(std::span<double> values, double radius) {
  const double gulf = 1000 * radius, closed = radius / 100;
  for (const double side : {1, -1}) {
    const auto reach = [&](Index point) { return side * values[point]; };
    std::vector<Index> points = first_indices(values.size());
    if (std::ranges::none_of(points, [&](Index point) { return reach(point) > gulf; })) continue;
    std::erase_if(points, [&](Index point) { return reach(point) <= 0; });
    std::ranges::sort(points, {}, reach);
    double last = 0, start = 0, moved_start = 0;  // the last two of the stretch beyond the latest gulf
    for (Index point : points) {
      if (reach(point) - last > gulf) {
        moved_start += last - start + closed;
        start = reach(point);
      }
      last = reach(point);
      values[point] = side * (last - start + moved_start);
    }
  }
}

}  // namespace

// With W for the weights and G for the inner products around the weighted mean, the components are G W^(1/2) u for the
// eigenvectors u of W^(1/2) G W^(1/2).
Points principal_coordinates(const Cloud_space& space, std::size_t count, Job& job) {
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
    close_gulfs(coordinates[component], std::sqrt(bulk.squared_radius));
    fix_sign(coordinates[component]);
  }
  return coordinates;
}

std::vector<double> eccentricities(const Metric_space& space, Job& job) {
  constexpr std::size_t max_landmarks = 1024, parts = 8;
  std::vector<Index> landmarks = mainland_of(space);
  landmarks.resize(std::min(max_landmarks, landmarks.size()));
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

#include "mapper/src/complex/lens_values.h"

#include "common/src/runtime/errors.h"
#include "mapper/src/complex/metric_lenses.h"
#include "mapper/src/complex/spectral_lens.h"

namespace Gudhi::ext {
namespace {

constexpr std::size_t max_lenses = 64;

std::size_t count_needed(std::span<const Lens> lenses, Lens::Kind kind) {
  std::size_t count = 0;
  for (const Lens& lens : lenses) count = lens.kind == kind ? std::max(count, lens.number + 1) : count;
  return count;
}

// A few neighbours give a rough estimate, whose level sets would fall to pieces, so it is averaged along the edges.
std::vector<double> smoothed_densities(const Neighbour_graph& graph, Job& job) {
  constexpr int rounds = 3;
  std::vector<double> values = graph.log_densities(), means(values.size());
  for (int round = 0; round < rounds; ++round) {
    job.poll();
    for (Index point = 0; point < values.size(); ++point) {
      double sum = values[point], count = 1;
      for (Index other : graph.neighbours(point)) {
        if (graph.is_noise(other) || graph.is_noise(point)) continue;
        sum += values[other];
        ++count;
      }
      means[point] = sum / count;
    }
    values.swap(means);
  }
  return values;
}

}  // namespace

void check(std::span<const Lens> lenses, std::size_t rows) {
  require(!lenses.empty() && lenses.size() <= max_lenses, "there must be between 1 and ", max_lenses, " lenses; got ",
          lenses.size());
  for (const Lens& lens : lenses) {
    require(lens.number < max_lenses, "a lens can be one of the first ", max_lenses,
            " components or eigenvectors, and no later one");
    if (lens.kind != Lens::Kind::given) continue;
    require(lens.values.size() == rows, "the lens has ", lens.values.size(), " values for ", rows, " points");
    require_coordinates({lens.values.data(), rows, 1}, "the lens");
  }
}

Matrix<double> lens_values(std::span<const Lens> lenses, const Cloud_space& space, Surveyed_cloud& cloud, Job& job) {
  using enum Lens::Kind;
  Points components, eigenvectors;
  std::vector<double> means, densities;
  const auto* dense = std::get_if<Points_view>(&cloud.cloud().rows);
  const std::size_t most = dense != nullptr ? dense->cols() : std::get<Sparse_view>(cloud.cloud().rows).cols;
  require(count_needed(lenses, principal) <= most, "the points have ", most,
          " columns, and so no more principal components");
  if (const std::size_t count = count_needed(lenses, principal)) components = principal_coordinates(space, count, job);
  if (const std::size_t count = count_needed(lenses, spectral))
    eigenvectors = spectral_coordinates(cloud.graph().edges(), count, job);
  if (count_needed(lenses, eccentricity) > 0) means = eccentricities(space, job);
  if (count_needed(lenses, density) > 0) densities = smoothed_densities(cloud.graph(), job);
  const auto by_point = [&](const Lens& lens) -> Point {
    if (lens.kind == principal) return components[lens.number];
    if (lens.kind == spectral) return eigenvectors[lens.number];
    return lens.kind == eccentricity ? means : densities;
  };

  Matrix<double> values(0, space.points_of_rows().size());
  for (const Lens& lens : lenses) {
    if (lens.kind == given) {
      values.append(lens.values);
    } else {
      values.append(take_rows(Points_view(by_point(lens).data(), space.size(), 1), space.points_of_rows()).values());
    }
  }
  return values;
}

}  // namespace Gudhi::ext

#pragma once

#include <gudhi_ext/graph.h>

#include <algorithm>
#include <cmath>

#include "common/src/runtime/random.h"

namespace Gudhi::ext {

using Edges = std::vector<std::array<Index, 2>>;

// Uniform in a cube; with `on_lattice`, rounded so that many distances tie.
inline Points random_points(std::size_t rows, std::size_t dimension, Random& random, bool on_lattice = false) {
  Points points(rows, dimension);
  for (double& value : points.values()) value = on_lattice ? std::floor(5 * random.uniform()) : 5 * random.uniform();
  return points;
}

// Bands across the first two axes, with a fifth of the labels at random.
inline std::vector<int> noisy_labels(Points_view points, int classes, Random& random) {
  std::vector<int> labels(points.rows());
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const double band = random.uniform() < 0.2 ? 100 * random.uniform() : (points[i][0] + points[i][1]) / 2;
    labels[i] = static_cast<int>(band) % classes;
  }
  return labels;
}

// Distinct edges, each with its lower end first.
inline Edges random_edges(std::size_t vertices, std::size_t attempts, Random& random) {
  Edges edges;
  for (std::size_t i = 0; i < attempts; ++i) {
    const auto a = static_cast<Index>(random.below(vertices)), b = static_cast<Index>(random.below(vertices));
    const std::array edge{std::min(a, b), std::max(a, b)};
    if (a != b && !std::ranges::contains(edges, edge)) edges.push_back(edge);
  }
  return edges;
}

}  // namespace Gudhi::ext

// On a long thin graph the lowest eigenvalues lie so close that Lanczos's iteration would need thousands of steps. So
// it starts from the eigenvectors of a coarser graph, whose errors are rough, and therefore go in a few steps.

#include "mapper/src/complex/spectral_lens.h"

#include <Eigen/SparseCore>

#include "common/src/runtime/random.h"
#include "mapper/src/complex/lanczos.h"

namespace Gudhi::ext {
namespace {

using Weights = Eigen::SparseMatrix<double, Eigen::RowMajor, std::ptrdiff_t>;
using Entry = Eigen::Triplet<double, std::ptrdiff_t>;

constexpr std::size_t max_direct_size = 100, refining_steps = 32;

Weights matrix_of(std::size_t rows, std::size_t cols, const std::vector<Entry>& entries) {
  Weights matrix(static_cast<std::ptrdiff_t>(rows), static_cast<std::ptrdiff_t>(cols));
  matrix.setFromTriplets(entries.begin(), entries.end());
  return matrix;
}

std::vector<double> times(const Weights& matrix, Point vector) {
  std::vector<double> product(matrix.rows());
  Eigen::Map<Eigen::VectorXd>(product.data(), matrix.rows()) =
      matrix * Eigen::Map<const Eigen::VectorXd>(vector.data(), matrix.cols());
  return product;
}

// A row for each vertex, with a 1 in the column of its group. A free vertex starts a group with a few free neighbours,
// or joins a neighbour's, so the groups of a connected graph are at most half as many as its vertices.
Weights group_vertices(const Weights& weights) {
  constexpr std::size_t max_taken = 5;
  std::vector<std::ptrdiff_t> groups(weights.rows(), -1);
  std::vector<Entry> entries;
  std::ptrdiff_t count = 0;
  for (std::ptrdiff_t vertex = 0; vertex < weights.rows(); ++vertex) {
    std::size_t taken = 0;
    std::ptrdiff_t nearby = -1;
    for (Weights::InnerIterator edge(weights, vertex); edge && groups[vertex] < 0 && taken < max_taken; ++edge) {
      if (edge.col() == vertex) continue;
      if (groups[edge.col()] >= 0) {
        nearby = groups[edge.col()];
      } else {
        groups[edge.col()] = count;
        ++taken;
      }
    }
    if (groups[vertex] < 0) groups[vertex] = taken > 0 ? count++ : nearby;
    entries.emplace_back(vertex, groups[vertex], 1);
  }
  return matrix_of(weights.rows(), count, entries);
}

// For a connected graph of at least two vertices, or a single one with a loop.
Points lowest_eigenvectors(const Weights& weights, std::size_t count, Job& job) {
  const auto size = static_cast<std::size_t>(weights.rows());
  const bool is_direct = size <= max_direct_size;
  Points vectors(count, size);
  if (!is_direct) {
    const Weights groups = group_vertices(weights);
    const Points coarse = lowest_eigenvectors(Weights(groups.transpose()) * (weights * groups), count, job);
    for (std::size_t i = 0; i < count; ++i) std::ranges::copy(times(groups, coarse[i]), vectors[i].begin());
  }

  // They are D^(-1/2) times the highest of I + D^(-1/2) W D^(-1/2), whose very highest is D^(1/2) times a constant.
  std::vector<double> roots = times(weights, std::vector<double>(size, 1));
  const double volume = std::accumulate(roots.begin(), roots.end(), 0.0);
  for (double& root : roots) root = std::sqrt(root / volume);
  const auto multiply = [&](Point vector) {
    job.poll();
    std::vector<double> scaled(size);
    for (std::size_t v = 0; v < size; ++v) scaled[v] = vector[v] / roots[v];
    std::vector<double> product = times(weights, scaled);
    for (std::size_t v = 0; v < size; ++v) product[v] = vector[v] + product[v] / (roots[v] * volume);
    return product;
  };
  Points known(0, size);
  known.append(roots);
  for (std::size_t i = 0; i < count && i + 1 < size; ++i) {
    std::vector<double> start = Random(i).centred(size);
    for (std::size_t v = 0; v < size; ++v) start[v] = (vectors[i][v] + 1e-6 * start[v]) * roots[v];
    const Eigenpair pair =
        leading_eigenpair(multiply, std::move(start), known, {is_direct ? size : refining_steps, 1e-10});
    known.append(pair.vector);
    for (std::size_t v = 0; v < size; ++v) vectors[i][v] = pair.vector[v] / roots[v];
  }
  return vectors;
}

}  // namespace

Points spectral_coordinates(const Adjacency& graph, std::size_t count, Job& job) {
  Points coordinates(count, graph.size());
  std::vector<Index> places(graph.size(), no_index);
  for (Index seed = 0; seed < graph.size(); ++seed) {
    if (places[seed] != no_index || graph[seed].empty()) continue;
    std::vector<Index> component{seed};
    std::vector<Entry> entries;
    places[seed] = 0;
    for (Index place = 0; place < component.size(); ++place) {
      for (Index other : graph[component[place]]) {
        if (places[other] == no_index) {
          places[other] = static_cast<Index>(component.size());
          component.push_back(other);
        }
        entries.emplace_back(place, places[other], 1);
      }
    }
    Points vectors = lowest_eigenvectors(matrix_of(component.size(), component.size(), entries), count, job);
    for (std::size_t i = 0; i < count; ++i) {
      fix_sign(vectors[i]);
      const auto [low, high] = std::ranges::minmax(vectors[i]);
      for (Index place = 0; high > low && place < component.size(); ++place)
        coordinates[i][component[place]] = (vectors[i][place] - low) / (high - low);
    }
  }
  return coordinates;
}

}  // namespace Gudhi::ext

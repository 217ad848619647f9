#include "representations/src/heat/twin_quotient.h"

#include "common/src/containers/numbering.h"
#include "common/src/numeric/geometry.h"
#include "common/src/numeric/indices.h"
#include "common/src/runtime/errors.h"

namespace Gudhi::ext {
namespace {

bool are_adjacent(const Graph& graph, Index u, Index v) { return std::ranges::binary_search(graph.neighbours(u), v); }

// Whether the two have the same neighbours, each other aside.
bool are_twins(const Graph& graph, Index u, Index v) {
  const auto of_u = graph.neighbours(u), of_v = graph.neighbours(v);
  if (of_u.size() != of_v.size()) return false;
  for (std::size_t i = 0, j = 0; i < of_u.size() || j < of_v.size(); ++i, ++j) {
    i += i < of_u.size() && of_u[i] == v;
    j += j < of_v.size() && of_v[j] == u;
    if (i == of_u.size() || j == of_v.size()) return i == j;
    if (of_u[i] != of_v[j]) return false;
  }
  return true;
}

// Each vertex's first twin, which may be itself. No vertex has both an open and a closed twin.
std::vector<Index> first_twins(const Graph& graph) {
  auto first = first_indices(graph.num_vertices());
  if (graph.is_weighted()) return first;
  Numbering neighbourhoods(2 * first.size());
  std::vector<Index> owners;  // the first vertex to have each
  owners.reserve(2 * first.size());
  const auto first_with = [&](std::uint64_t hash, Index v) {
    const Index number =
        neighbourhoods.number_of(hash, [&](Index known) { return are_twins(graph, owners[known], v); });
    if (number == owners.size()) owners.push_back(v);
    return first[owners[number]];
  };
  for (Index v = 0; v < graph.num_vertices(); ++v) {
    if (graph.neighbours(v).empty()) continue;
    std::uint64_t open = 0;
    for (Index u : graph.neighbours(v)) open += scrambled(u);
    first[v] = first_with(open, v);
    if (first[v] == v) first[v] = first_with(open + scrambled(v), v);
  }
  return first;
}

}  // namespace

Twin_quotient::Twin_quotient(const Graph& graph) : class_of(graph.num_vertices(), no_index) {
  const std::vector<Index> first = first_twins(graph);
  std::vector<Index> leaders;
  leaders.reserve(first.size());
  matrix.starts.reserve(first.size() + 1);
  matrix.diagonal.reserve(first.size());
  matrix.columns.resize(2 * graph.num_edges());
  matrix.values.resize(2 * graph.num_edges());
  Index entries = 0;
  double heaviest = 0, lightest = infinity;
  for (Index root = 0; root < first.size(); ++root) {
    if (first[root] != root || class_of[root] != no_index) continue;
    class_of[root] = static_cast<Index>(leaders.size());
    leaders.push_back(root);
    for (std::size_t next = class_of[root]; next < leaders.size(); ++next) {
      const auto neighbours = graph.neighbours(leaders[next]);
      for (std::size_t i = 0; i < neighbours.size(); ++i) {
        const Index v = neighbours[i];
        if (first[v] != v) continue;
        if (class_of[v] == no_index) {
          class_of[v] = static_cast<Index>(leaders.size());
          leaders.push_back(v);
        }
        const double weight = graph.weight(leaders[next], i);
        matrix.columns[entries] = class_of[v];
        matrix.values[entries++] = weight;
        heaviest = std::max(heaviest, weight);
        lightest = std::min(lightest, weight);
      }
      matrix.starts.push_back(entries);
    }
    component_starts.push_back(static_cast<Index>(leaders.size()));
  }
  // The unit leaves room for subnormal weights, in which any Gaussian kernel may end.
  const double unit = graph.is_weighted() ? std::max(heaviest * 0x1p-200, std::numeric_limits<double>::min()) : 1;
  if (heaviest > 0) lightest_edge = lightest / unit;
  require(lightest_edge >= std::numeric_limits<double>::min(), "the edge weights run from ", lightest, " to ", heaviest,
          ", a ratio past the limit of 1e367; drop the lightest edges");

  classes.assign(leaders.size(), {0, 1, 0});
  for (Index v = 0; v < first.size(); ++v) {
    class_of[v] = class_of[first[v]];
    Twins& twins = classes[class_of[v]];
    if (++twins.count == 2 && are_adjacent(graph, first[v], v)) {
      twins.difference_eigenvalue += 1 / static_cast<double>(graph.neighbours(v).size());
    }
  }

  std::vector<double> scales(classes.size());
  for (Index c = 0; c < classes.size(); ++c) {
    auto degree = static_cast<double>(graph.neighbours(leaders[c]).size());
    if (graph.is_weighted()) {
      const auto row = std::span(matrix.values).subspan(matrix.starts[c], matrix.starts[c + 1] - matrix.starts[c]);
      for (double& value : row) value /= unit;
      degree = sum_of(row.size(), [&](std::size_t i) { return row[i]; });
    }
    classes[c].degree = degree * classes[c].count;
    scales[c] = degree > 0 ? std::sqrt(classes[c].count / degree) : 0;
  }
  for (Index c = 0; c < classes.size(); ++c) {
    for (Index i = matrix.starts[c]; i < matrix.starts[c + 1]; ++i) {
      matrix.values[i] = matrix.values[i] * scales[c] * scales[matrix.columns[i]];
    }
    // The edges inside a class of closed twins.
    matrix.diagonal.push_back((classes[c].count - 1) * (classes[c].difference_eigenvalue - 1));
  }
}

}  // namespace Gudhi::ext

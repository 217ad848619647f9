#pragma once

#include <gudhi_ext/execution.h>
#include <gudhi_ext/graph.h>

namespace Gudhi::ext {

/// The four parts of a graph's extended persistence, in GUDHI's order. Each has the two columns low and high.
template <class T>
struct Extended_parts {
  Matrix<T> ord0{0, 2};  ///< Downward branches: a local minimum, and where it joins an older branch.
  Matrix<T> rel1{0, 2};  ///< Upward branches: where one joins an older branch, and its local maximum.
  Matrix<T> ext0{0, 2};  ///< Connected components: their minimum and maximum.
  Matrix<T> ext1{0, 2};  ///< Independent cycles: their bottom and top.

  /// The four parts, in order.
  std::array<Matrix<T>*, 4> parts() { return {&ord0, &rel1, &ext0, &ext1}; }
  bool operator==(const Extended_parts&) const = default;
};

/// Points whose coordinates are values of the vertex function.
using Extended_diagram = Extended_parts<double>;
/// The two vertices behind each point of an `Extended_diagram`.
using Extended_pairs = Extended_parts<Index>;

/// The extended persistence of a function given by one finite value a vertex.
///
/// Rows are sorted, and their coordinates are exactly input values. Branches of length 0 are left out; components and
/// cycles never are.
Extended_diagram extended_persistence(const Graph& graph, std::span<const double> values,
                                      const Execution& execution = {});

/// The same for many graphs, each with a row of values a vertex and a column a function. The result has a row per
/// graph, with the four parts for the first function, then for the next.
Matrix<Points> extended_persistence(const Graph_batch& graphs, std::span<const Points> values,
                                    const Execution& execution = {});

/// Row for row, the vertices whose values make up `extended_persistence(graph, values)`.
Extended_pairs extended_persistence_pairs(const Graph& graph, std::span<const double> values,
                                          const Execution& execution = {});

}  // namespace Gudhi::ext

#pragma once

#include <gudhi_ext/graph.h>

#include "common/src/numeric/geometry.h"

namespace Gudhi::ext {

// A symmetric matrix in compressed rows.
struct Sparse_matrix {
  std::size_t size() const { return starts.size() - 1; }

  std::vector<Index> starts{0};
  std::vector<Index> columns;
  std::vector<double> values;  // off the diagonal
  std::vector<double> diagonal;
};

// The normalised adjacency matrix N = I - L of a graph whose twins, vertices with the same open or closed
// neighbourhood, are merged. That is exact: vectors that are constant on each class of twins see the quotient matrix,
// and the difference of two twins is an eigenvector of N.
struct Twin_quotient {
  struct Twins {
    Index count;
    double difference_eigenvalue;  // of L
    double degree;                 // of the whole class, in the unit of `lightest_edge`
  };

  explicit Twin_quotient(const Graph& graph);

  std::vector<Index> class_of;  // per vertex
  std::vector<Twins> classes;   // component after component, each in breadth-first order
  std::vector<Index> component_starts{0};
  Sparse_matrix matrix;
  double lightest_edge = 1;
};

// The rows of one connected component.
struct Component {
  Index size() const { return end - begin; }
  std::size_t entries() const { return quotient.matrix.starts[end] - quotient.matrix.starts[begin]; }
  double degree(Index row) const { return quotient.classes[begin + row].degree; }
  double volume() const {
    return sum_of(size(), [&](std::size_t row) { return quotient.classes[begin + row].degree; });
  }
  // Calls visit(column, value) for the entries off the diagonal. Rows and columns count from the component's first.
  template <class Visit>
  void for_each_entry(Index row, const Visit& visit) const {
    const Sparse_matrix& matrix = quotient.matrix;
    for (Index i = matrix.starts[begin + row]; i < matrix.starts[begin + row + 1]; ++i)
      visit(matrix.columns[i] - begin, matrix.values[i]);
  }

  const Twin_quotient& quotient;
  Index begin, end;
};

}  // namespace Gudhi::ext

#pragma once

#include <gudhi_ext/graph.h>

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
    double degree;                 // of the whole class, in units of the heaviest edge
  };

  explicit Twin_quotient(const Graph& graph);

  std::vector<Index> class_of;  // per vertex
  std::vector<Twins> classes;   // component after component, each in breadth-first order
  std::vector<Index> component_starts{0};
  Sparse_matrix matrix;
  double lightest_edge = 1;
};

}  // namespace Gudhi::ext

#include "representations/src/heat/heat_spectrum.h"

#include <Eigen/Eigenvalues>

namespace Gudhi::ext {

Matrix<double> heat_diagonal_by_eigenvectors(const Twin_quotient& quotient, Index begin, Index end,
                                             std::span<const double> times) {
  const Sparse_matrix& matrix = quotient.matrix;
  const Index size = end - begin;
  Eigen::MatrixXd laplacian = Eigen::MatrixXd::Zero(size, size);
  for (Index row = begin; row < end; ++row) {
    laplacian(row - begin, row - begin) = 1 - matrix.diagonal[row];
    for (Index i = matrix.starts[row]; i < matrix.starts[row + 1]; ++i) {
      laplacian(matrix.columns[i] - begin, row - begin) = -matrix.values[i];
    }
  }
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(laplacian);
  if (solver.info() != Eigen::Success) throw std::runtime_error("the Laplacian's eigendecomposition did not converge");

  Matrix<double> diagonal(size, times.size());
  for (Index k = 0; k < size; ++k) {
    // The least eigenvalue is exactly 0, and a long time would blow up its round-off.
    const double eigenvalue = k == 0 ? 0 : std::max(0.0, solver.eigenvalues()[k]);
    for (std::size_t column = 0; column < times.size(); ++column) {
      const double decay = std::exp(-times[column] * eigenvalue);
      for (Index row = 0; row < size; ++row) {
        diagonal[row][column] += decay * solver.eigenvectors()(row, k) * solver.eigenvectors()(row, k);
      }
    }
  }
  return diagonal;
}

}  // namespace Gudhi::ext

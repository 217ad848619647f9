#include "common/src/numeric/orthonormal.h"

#include <Eigen/Eigenvalues>

#include "common/src/numeric/geometry.h"
#include "common/src/numeric/product.h"

namespace Gudhi::ext {

Matrix<double> cross_product(Matrix_view<double> left, Matrix_view<double> right) {
  constexpr std::size_t cached_rows = 256;
  Matrix<double> total(left.cols(), right.cols());
  for (std::size_t begin = 0; begin < left.rows(); begin += cached_rows) {
    const std::size_t end = std::min(left.rows(), begin + cached_rows);
    const Matrix<double> part = product(transposed(left.slice(begin, end)), right.slice(begin, end));
    add_scaled(total.values(), 1, part.values());
  }
  return total;
}

Eigenvectors eigenvectors_of(Matrix_view<double> gram) {
  constexpr double negligible = 1e-13;
  const auto size = static_cast<Eigen::Index>(gram.rows());
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(
      Eigen::Map<const Eigen::MatrixXd>(gram.data(), size, size));
  Eigenvectors result{{solver.eigenvalues()[size - 1]}, {}};
  for (Eigen::Index i = size - 2; i >= 0 && solver.eigenvalues()[i] > negligible * result.values.front(); --i)
    result.values.push_back(solver.eigenvalues()[i]);
  result.vectors = {gram.rows(), result.values.size()};
  for (Eigen::Index k = 0; k < size; ++k) {
    for (Eigen::Index i = 0; i < std::ssize(result.values); ++i)
      result.vectors[k][i] = solver.eigenvectors()(k, size - 1 - i);
  }
  return result;
}

Matrix<double> orthonormalised(Matrix_view<double> columns) {
  auto [values, vectors] = eigenvectors_of(cross_product(columns, columns));
  for (std::size_t k = 0; k < vectors.rows(); ++k) {
    for (std::size_t i = 0; i < values.size(); ++i) vectors[k][i] *= values[i] > 0 ? 1 / std::sqrt(values[i]) : 0;
  }
  return product(columns, vectors);
}

}  // namespace Gudhi::ext

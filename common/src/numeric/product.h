#pragma once

#include "common/src/numeric/sparse_rows.h"

namespace Gudhi::ext {

// out <- left * right. Unlike Eigen's product, this picks its SIMD target at run time and rounds alike on all of them.
void multiply(Matrix_view<double> left, Matrix_view<double> right, double* out);

// out <- row * right, rounded as it would be for the dense row.
void multiply(std::span<const Sparse_entry> row, Matrix_view<double> right, double* out);

inline Matrix<double> product(Matrix_view<double> left, Matrix_view<double> right) {
  Matrix<double> result(left.rows(), right.cols());
  multiply(left, right, result.data());
  return result;
}

template <class T>
Matrix<T> transposed(Matrix_view<T> matrix) {
  Matrix<T> result(matrix.cols(), matrix.rows());
  for (std::size_t i = 0; i < matrix.rows(); ++i) {
    for (std::size_t j = 0; j < matrix.cols(); ++j) result[j][i] = matrix[i][j];
  }
  return result;
}

inline Matrix<double> identity(std::size_t size) {
  Matrix<double> result(size, size);
  for (std::size_t i = 0; i < size; ++i) result[i][i] = 1;
  return result;
}

}  // namespace Gudhi::ext

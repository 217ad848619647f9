#pragma once

#include "mapper/src/spine/model/fitting_space.h"

namespace Gudhi::ext::spine {

// Scaled rows less their mean, as a matrix to multiply by. Columns of zeros, of which hashed features have millions,
// are left out.
class Centred_rows {
 public:
  Centred_rows(const Sparse_rows& scaled, Job& job);

  std::size_t rows() const { return by_row_.rows(); }
  std::size_t cols() const { return by_row_.cols(); }
  Matrix<double> times(Matrix_view<double> right) const { return centred_product(by_row_, right); }
  // The product with other rows, which lose the same columns and the same mean.
  Matrix<double> centred_product(const Sparse_rows& narrowed, Matrix_view<double> right) const;
  Sparse_rows narrowed(const Sparse_rows& scaled) const;
  // The product of the transpose with columns that each add up to 0.
  Matrix<double> transposed_times(Matrix_view<double> right) const;
  // The subspace through the mean, of orthonormal columns with a row for each of this matrix's columns.
  Subspace subspace_of(Matrix_view<double> basis) const;

 private:
  Matrix<double> product_of(const Sparse_rows& left, Matrix_view<double> right) const;

  Job& job_;
  std::vector<Index> numbers_;  // of each column among those that are kept, or no_index
  Sparse_rows by_row_, by_column_;
  Matrix<double> mean_;  // one row
};

}  // namespace Gudhi::ext::spine

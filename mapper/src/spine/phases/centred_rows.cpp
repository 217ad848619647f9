#include "mapper/src/spine/phases/centred_rows.h"

#include "common/src/numeric/geometry.h"
#include "common/src/numeric/product.h"

namespace Gudhi::ext::spine {

Centred_rows::Centred_rows(const Sparse_rows& scaled, Job& job) : job_(job), numbers_(scaled.cols(), no_index) {
  numbers_.front() = 0;  // so that there is a column
  for (std::size_t row = 0; row < scaled.rows(); ++row) {
    for (const Sparse_entry& entry : scaled[row]) numbers_[entry.place] = 0;
  }
  Index count = 0;
  for (Index& number : numbers_) {
    if (number != no_index) number = count++;
  }
  mean_ = {1, count};
  by_row_ = narrowed(scaled);
  by_column_ = by_row_.transposed();
  for (std::size_t k = 0; k < count; ++k) {
    const auto column = by_column_[k];
    mean_[0][k] = sum_of(column.size(), [&](std::size_t i) { return column[i].value; }) / static_cast<double>(rows());
  }
}

Sparse_rows Centred_rows::narrowed(const Sparse_rows& scaled) const {
  Sparse_rows result(mean_.cols());
  result.reserve(scaled.entries());
  for (std::size_t row = 0; row < scaled.rows(); ++row) {
    for (const auto [column, value] : scaled[row]) {
      if (numbers_[column] != no_index) result.add(numbers_[column], value);
    }
    result.end_row();
  }
  return result;
}

Matrix<double> Centred_rows::product_of(const Sparse_rows& left, Matrix_view<double> right) const {
  Matrix<double> result(left.rows(), right.cols());
  job_.for_blocks(left.rows(), 64, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) multiply(left[row], right, result[row].data());
  });
  return result;
}

Matrix<double> Centred_rows::centred_product(const Sparse_rows& narrowed, Matrix_view<double> right) const {
  Matrix<double> result = product_of(narrowed, right);
  const Matrix<double> of_mean = product(mean_, right);
  for (std::size_t row = 0; row < result.rows(); ++row) add_scaled(result[row], -1, of_mean[0]);
  return result;
}

Matrix<double> Centred_rows::transposed_times(Matrix_view<double> right) const { return product_of(by_column_, right); }

Subspace Centred_rows::subspace_of(Matrix_view<double> basis) const {
  const Matrix<double> along = product(mean_, basis);
  Subspace subspace{{numbers_.size(), basis.cols()}, std::vector<double>(numbers_.size())};
  for (std::size_t k = 0; k < numbers_.size(); ++k) {
    if (numbers_[k] == no_index) continue;
    std::ranges::copy(basis[numbers_[k]], subspace.basis[k].begin());
    subspace.rest[k] = mean_[0][numbers_[k]] - dot(basis[numbers_[k]], along[0]);
  }
  return subspace;
}

}  // namespace Gudhi::ext::spine

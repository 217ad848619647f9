#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

namespace Gudhi::ext {

/// The number of a vertex, an edge or a row.
using Index = std::uint32_t;

/// \cond
namespace detail {
// As NumPy does: first touching a large block in small pages can take longer than computing what goes into it.
inline constexpr std::size_t large_block_bytes = 4 << 20;
void ask_for_huge_pages(void* block, std::size_t bytes);
}  // namespace detail
/// \endcond

/// A read-only view of a row-major matrix that the caller owns.
template <class T>
class Matrix_view {
 public:
  Matrix_view() = default;
  Matrix_view(const T* data, std::size_t rows, std::size_t cols) : data_(data), rows_(rows), cols_(cols) {}

  std::size_t rows() const { return rows_; }
  std::size_t cols() const { return cols_; }
  const T* data() const { return data_; }
  std::span<const T> values() const { return {data_, rows_ * cols_}; }
  std::span<const T> operator[](std::size_t row) const { return {data_ + row * cols_, cols_}; }
  /// The rows from `begin` up to, not including, `end`.
  Matrix_view slice(std::size_t begin, std::size_t end) const { return {data_ + begin * cols_, end - begin, cols_}; }

 private:
  const T* data_ = nullptr;
  std::size_t rows_ = 0;
  std::size_t cols_ = 0;
};

/// A row-major matrix that owns its values. It converts to a `Matrix_view`.
template <class T>
class Matrix {
 public:
  Matrix() = default;
  Matrix(std::size_t rows, std::size_t cols, const T& value = T()) : rows_(rows), cols_(cols) {
    values_.reserve(rows * cols);
    if (rows * cols * sizeof(T) >= detail::large_block_bytes)
      detail::ask_for_huge_pages(values_.data(), rows * cols * sizeof(T));
    values_.resize(rows * cols, value);
  }
  explicit Matrix(Matrix_view<T> view)
      : values_(view.values().begin(), view.values().end()), rows_(view.rows()), cols_(view.cols()) {}
  Matrix(std::initializer_list<std::initializer_list<T>> rows) : cols_(rows.size() == 0 ? 0 : rows.begin()->size()) {
    for (auto row : rows) append({row.begin(), row.size()});
  }

  std::size_t rows() const { return rows_; }
  std::size_t cols() const { return cols_; }
  T* data() { return values_.data(); }
  const T* data() const { return values_.data(); }
  std::span<T> values() { return values_; }
  std::span<const T> values() const { return values_; }
  std::span<T> operator[](std::size_t row) { return {data() + row * cols_, cols_}; }
  std::span<const T> operator[](std::size_t row) const { return {data() + row * cols_, cols_}; }
  Matrix_view<T> view() const { return {data(), rows_, cols_}; }
  operator Matrix_view<T>() const { return view(); }
  bool operator==(const Matrix&) const = default;

  /// Adds a row, which must not be one of this matrix.
  void append(std::span<const T> row) {
    if (row.size() != cols_) throw std::invalid_argument("the rows of a matrix must have the same length");
    values_.insert(values_.end(), row.begin(), row.end());
    ++rows_;
  }
  /// Drops rows from the end, or adds rows of zeros.
  void resize(std::size_t rows) {
    values_.resize(rows * cols_);
    rows_ = rows;
  }

 private:
  std::vector<T> values_;
  std::size_t rows_ = 0;
  std::size_t cols_ = 0;
};

/// Points of R^d, one a row.
using Points = Matrix<double>;
/// A view of points of R^d, one a row.
using Points_view = Matrix_view<double>;

/// A copy of the given rows, in the given order.
template <class T>
Matrix<T> take_rows(Matrix_view<T> matrix, std::span<const Index> rows) {
  Matrix<T> result(rows.size(), matrix.cols());
  T* out = result.data();
  for (Index row : rows) {
    for (const T& value : matrix[row]) *out++ = value;
  }
  return result;
}

}  // namespace Gudhi::ext

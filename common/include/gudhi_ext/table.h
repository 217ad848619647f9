#pragma once

#include <gudhi_ext/matrix.h>

#include <variant>

namespace Gudhi::ext {

/// A view of points in compressed sparse rows. The columns of each row increase.
struct Sparse_view {
  std::span<const std::int64_t> row_starts;  ///< One more than there are rows.
  std::span<const std::int64_t> columns;     ///< One an entry.
  std::span<const double> values;            ///< One an entry.
  std::size_t cols = 0;                      ///< The dimension.

  std::size_t rows() const { return row_starts.empty() ? 0 : row_starts.size() - 1; }
};

/// A view of rows, dense or sparse.
struct Table {
  Table(Points_view points) : view(points) {}
  Table(const Points& points) : view(points.view()) {}
  Table(const double* data, std::size_t rows, std::size_t cols) : view(Points_view(data, rows, cols)) {}
  Table(Sparse_view points) : view(points) {}

  std::size_t rows() const { return dense() ? dense()->rows() : sparse()->rows(); }
  std::size_t cols() const { return dense() ? dense()->cols() : sparse()->cols; }
  /// The view if it is of this kind, or else null.
  const Points_view* dense() const { return std::get_if<Points_view>(&view); }
  /// Likewise.
  const Sparse_view* sparse() const { return std::get_if<Sparse_view>(&view); }

  std::variant<Points_view, Sparse_view> view;  ///< The caller owns the values.
};

}  // namespace Gudhi::ext

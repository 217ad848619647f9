#pragma once

#include <gudhi_ext/matrix.h>

#include <algorithm>
#include <memory>
#include <ranges>
#include <variant>

namespace Gudhi::ext {

/// A view of a finite weighted point set in R^d: a persistence diagram, a point cloud...
struct Measure {
  Measure() = default;
  /// With no `weights`, every point weighs the same.
  template <class T>
  Measure(Matrix_view<T> points, std::span<const double> weights = {}) : points(points), weights(weights) {}
  /// With no `weights`, every point weighs the same.
  template <class T>
  Measure(const Matrix<T>& points, std::span<const double> weights = {}) : Measure(points.view(), weights) {}
  /// Keeps a temporary's points, which a view would outlive.
  template <class T>
  Measure(Matrix<T>&& points, std::span<const double> weights = {}) : weights(weights) {
    const auto kept = std::make_shared<const Matrix<T>>(std::move(points));
    this->points = kept->view();
    owner = kept;
  }
  /// Keeps temporary weights, such as a `std::vector`, likewise.
  template <class Point_set, std::ranges::contiguous_range Weights>
    requires(!std::ranges::borrowed_range<Weights>)
  Measure(Point_set&& points, Weights&& weights) : Measure(std::forward<Point_set>(points)) {
    const auto kept =
        std::make_shared<const std::pair<std::shared_ptr<const void>, Weights>>(owner, std::forward<Weights>(weights));
    this->weights = kept->second;
    owner = kept;
  }

  /// The number of points; rows with no coordinates do not count.
  std::size_t size() const {
    return std::visit([](auto view) { return view.cols() == 0 ? 0 : view.rows(); }, points);
  }
  std::size_t dimension() const {
    return std::visit([](auto view) { return view.cols(); }, points);
  }
  /// In double precision.
  Points copy_of_points() const {
    Points copy(size(), dimension());
    std::visit([&](auto view) { std::ranges::copy(view.values(), copy.data()); }, points);
    return copy;
  }

  std::variant<Matrix_view<double>, Matrix_view<float>> points;  ///< One point a row.
  std::span<const double> weights;                               ///< One weight a point, or none.
  double factor = 1;                                             ///< Multiplies every weight.
  std::shared_ptr<const void> owner;                             ///< Keeps them alive, if the caller does not.
};

}  // namespace Gudhi::ext

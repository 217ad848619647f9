#pragma once

#include <gudhi_ext/matrix.h>

#include <algorithm>
#include <array>
#include <limits>

#include "common/src/numeric/indices.h"

namespace Gudhi::ext {

using Point = std::span<const double>;

inline constexpr double infinity = std::numeric_limits<double>::infinity();

// Four running sums, in one fixed order: the compiler can vectorise this, and every machine rounds it alike.
template <class Term>
[[gnu::always_inline]] inline double sum_of(std::size_t count, const Term& term) {
  std::array<double, 4> sums{};
  std::size_t i = 0;
  for (; i + 4 <= count; i += 4) {
    for (std::size_t j = 0; j < 4; ++j) sums[j] += term(i + j);
  }
  double total = (sums[0] + sums[2]) + (sums[1] + sums[3]);
  for (; i < count; ++i) total += term(i);
  return total;
}

inline double square(double value) { return value * value; }

inline double dot(Point a, Point b) {
  return sum_of(a.size(), [&](std::size_t i) { return a[i] * b[i]; });
}

inline double squared_distance(Point a, Point b) {
  return sum_of(a.size(), [&](std::size_t i) { return square(a[i] - b[i]); });
}

inline void add_scaled(std::span<double> target, double factor, Point direction) {
  for (std::size_t i = 0; i < target.size(); ++i) target[i] += factor * direction[i];
}

// The mean of some rows, summed as offsets from the first so that a far origin costs no precision.
inline std::vector<double> mean_of(Points_view points, std::span<const Index> rows) {
  const Point first = points[rows.front()];
  std::vector<double> mean(points.cols());
  for (Index row : rows) {
    const Point point = points[row];
    for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += point[i] - first[i];
  }
  for (std::size_t i = 0; i < mean.size(); ++i) mean[i] = first[i] + mean[i] / static_cast<double>(rows.size());
  return mean;
}

// The value below which this share of the values lie.
inline double quantile_of(std::vector<double> values, double share) {
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
  std::ranges::nth_element(values, place);
  return *place;
}

// An axis-parallel bounding box.
struct Box {
  explicit Box(std::size_t dimension) : low(dimension, infinity), high(dimension, -infinity) {}
  explicit Box(Points_view points) : Box(points.cols()) { include(points); }

  void include(Point point) {
    for (std::size_t i = 0; i < low.size(); ++i) {
      low[i] = std::min(low[i], point[i]);
      high[i] = std::max(high[i], point[i]);
    }
  }
  void include(Points_view points) {
    for (std::size_t row = 0; row < points.rows(); ++row) include(points[row]);
  }
  std::vector<double> middle() const {
    std::vector<double> point(low.size());
    for (std::size_t i = 0; i < low.size(); ++i) point[i] = std::midpoint(low[i], high[i]);
    return point;
  }
  std::size_t widest_axis() const {
    std::size_t widest = 0;
    for (std::size_t i = 1; i < low.size(); ++i) {
      if (high[i] - low[i] > high[widest] - low[widest]) widest = i;
    }
    return widest;
  }
  // The longest side, or 0 around no points.
  double spread() const {
    const std::size_t axis = widest_axis();
    return low.empty() ? 0 : std::max(0.0, high[axis] - low[axis]);
  }

  std::vector<double> low, high;
};

}  // namespace Gudhi::ext

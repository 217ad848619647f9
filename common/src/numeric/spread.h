#pragma once

#include <cmath>

#include "common/src/numeric/geometry.h"

namespace Gudhi::ext {

struct Spread {
  double mean, deviation;

  // 0 for a constant feature.
  double standardised(double value) const { return deviation > 0 ? (value - mean) / deviation : 0; }
};

inline Spread spread_of(std::span<const double> values) {
  const auto [low, high] = std::ranges::minmax(values);
  if (low == high) return {low, 0};
  const auto count = static_cast<double>(values.size());
  const double mean = low + sum_of(values.size(), [&](std::size_t i) { return values[i] - low; }) / count;
  const double squares =
      sum_of(values.size(), [&](std::size_t i) { return square((values[i] - mean) / (high - low)); });
  return {mean, (high - low) * std::sqrt(squares / count)};
}

// A few wild readings would flatten a standardised feature, so this leaves out the outer thousandth on each side.
// It reorders the values.
inline Spread trimmed_spread_of(std::vector<double>& values) {
  const auto cut = values.size() < 50 ? 0 : 1 + std::ssize(values) / 1000;
  std::nth_element(values.begin(), values.begin() + cut, values.end());
  std::nth_element(values.begin() + cut, values.end() - cut, values.end());
  const Spread inner = spread_of({values.begin() + cut, values.end() - cut});
  return inner.deviation > 0 ? inner : spread_of(values);
}

// estimate(values) of each column, such as one of the two above.
template <class Estimate>
std::vector<Spread> column_spreads(Points_view points, const Estimate& estimate) {
  std::vector<Spread> spreads;
  std::vector<double> values(points.rows());
  for (std::size_t k = 0; k < points.cols(); ++k) {
    for (std::size_t i = 0; i < points.rows(); ++i) values[i] = points[i][k];
    spreads.push_back(estimate(values));
  }
  return spreads;
}

}  // namespace Gudhi::ext

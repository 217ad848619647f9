#pragma once

#include <cmath>

#include "common/src/numeric/geometry.h"

namespace Gudhi::ext {

struct Spread {
  double mean, deviation;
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

}  // namespace Gudhi::ext

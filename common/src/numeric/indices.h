#pragma once

#include <gudhi_ext/matrix.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace Gudhi::ext {

inline constexpr Index no_index = std::numeric_limits<Index>::max();

// Distinct numbers give distinct results, which look random.
inline std::uint64_t scrambled(std::uint64_t number) {
  const std::uint64_t spread = (number + 1) * 0x9E3779B97F4A7C15;
  return (spread ^ spread >> 29) * 0xBF58476D1CE4E5B9;
}

// 0 to count - 1.
inline std::vector<Index> first_indices(std::size_t count) {
  std::vector<Index> indices(count);
  std::iota(indices.begin(), indices.end(), Index{0});
  return indices;
}

// The items at these places.
template <class Items>
auto take(const Items& items, std::span<const Index> places) {
  std::vector<typename Items::value_type> taken;
  taken.reserve(places.size());
  for (Index place : places) taken.push_back(items[place]);
  return taken;
}

// Sorts the items, and keeps one of each.
template <class Item>
void sort_distinct(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

inline std::span<const Index> at_most(std::size_t count, std::span<const Index> rows) {
  return rows.first(std::min(count, rows.size()));
}

// A count times a factor, rounded up.
inline std::size_t scaled(std::size_t count, double factor) {
  return static_cast<std::size_t>(std::ceil(static_cast<double>(count) * factor));
}

}  // namespace Gudhi::ext

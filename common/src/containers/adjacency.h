#pragma once

#include <gudhi_ext/matrix.h>

#include <array>
#include <numeric>

namespace Gudhi::ext {

// A list of numbers for each of some owners, in one array.
class Adjacency {
 public:
  Adjacency() = default;
  // for_each_pair(add) calls add(owner, item) for every entry. It is run twice, and a list keeps the order of the
  // calls.
  template <class For_each_pair>
  Adjacency(std::size_t owners, const For_each_pair& for_each_pair) : starts_(owners + 2) {
    for_each_pair([&](Index owner, Index) { ++starts_[owner + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(starts_.back());
    for_each_pair([&](Index owner, Index item) { items_[starts_[owner + 1]++] = item; });
    starts_.pop_back();
  }

  std::size_t size() const { return starts_.size() - 1; }
  // Where an owner's list starts among all the items, for values that go with them.
  std::size_t start_of(std::size_t owner) const { return starts_[owner]; }
  std::span<const Index> operator[](std::size_t owner) const {
    return {items_.data() + starts_[owner], starts_[owner + 1] - starts_[owner]};
  }

 private:
  std::vector<std::size_t> starts_{0};
  std::vector<Index> items_;
};

// For each of so many items, the numbers of the sets that hold it. items_of(set) is a span.
template <class Items_of>
Adjacency sets_holding(std::size_t items, std::size_t sets, const Items_of& items_of) {
  return {items, [&](const auto& add) {
            for (Index set = 0; set < sets; ++set) {
              for (Index item : items_of(set)) add(item, set);
            }
          }};
}

// The neighbours of each vertex of a graph.
inline Adjacency adjacency_of(std::size_t vertices, std::span<const std::array<Index, 2>> edges) {
  return {vertices, [&](const auto& add) {
            for (const auto [a, b] : edges) {
              add(a, b);
              add(b, a);
            }
          }};
}

}  // namespace Gudhi::ext

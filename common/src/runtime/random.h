#pragma once

#include <random>

#include "common/src/numeric/indices.h"

namespace Gudhi::ext {

// The standard fixes its engines but not its distributions, so these are spelt out: one seed, one result anywhere.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  std::size_t below(std::size_t bound) { return static_cast<std::size_t>(uniform() * static_cast<double>(bound)); }

  // So many numbers between -1/2 and 1/2.
  std::vector<double> centred(std::size_t count) {
    std::vector<double> values(count);
    for (double& value : values) value = uniform() - 0.5;
    return values;
  }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

  std::vector<Index> permutation(std::size_t count) {
    auto order = first_indices(count);
    shuffle(order);
    return order;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace Gudhi::ext

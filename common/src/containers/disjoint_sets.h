#pragma once

#include <boost/pending/disjoint_sets.hpp>

#include <gudhi_ext/matrix.h>

namespace Gudhi::ext {

class Disjoint_sets {
 public:
  explicit Disjoint_sets(std::size_t count) : sets_(count) {}

  Index find(Index item) { return static_cast<Index>(sets_.find_set(std::size_t{item})); }
  // False if the two were in one set already.
  bool unite(Index a, Index b) {
    const std::size_t first = find(a), second = find(b);
    if (first != second) sets_.link(first, second);
    return first != second;
  }

 private:
  boost::disjoint_sets_with_storage<> sets_;
};

}  // namespace Gudhi::ext

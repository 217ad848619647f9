#pragma once

#include <gudhi_ext/matrix.h>

#include <limits>
#include <numeric>

namespace Gudhi::ext {

inline constexpr Index no_index = std::numeric_limits<Index>::max();

// 0 to count - 1.
inline std::vector<Index> first_indices(std::size_t count) {
  std::vector<Index> indices(count);
  std::iota(indices.begin(), indices.end(), Index{0});
  return indices;
}

}  // namespace Gudhi::ext

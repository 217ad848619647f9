#pragma once

#include "common/src/runtime/random.h"

namespace Gudhi::ext::spine {

// Shares out a total in proportion to the claims, within each class's bounds, by Webster's method. Lots break ties, so
// the order of the classes plays no part.
std::vector<std::size_t> apportion(std::size_t total, std::span<const double> claims,
                                   std::span<const std::size_t> least, std::span<const std::size_t> most,
                                   Random& random);

// The same in proportion to the sizes, with at least 1 for each and no more than its size.
std::vector<std::size_t> apportion_by_size(std::size_t total, std::span<const std::size_t> sizes, Random& random);

// The paper's rule for that, with at least `least` for each. The first classes gain and lose what rounding leaves over.
std::vector<std::size_t> largest_remainders(std::size_t total, std::span<const std::size_t> sizes, std::size_t least);

}  // namespace Gudhi::ext::spine

#pragma once

#include <span>
#include <vector>

namespace Gudhi::ext::spine {

// Shares out a total in proportion to the claims, by largest remainder, within each class's bounds.
std::vector<std::size_t> apportion(std::size_t total, std::span<const double> claims,
                                   std::span<const std::size_t> least, std::span<const std::size_t> most);

// The same in proportion to the sizes, with at least `least` for each and no more than its size.
std::vector<std::size_t> apportion_by_size(std::size_t total, std::span<const std::size_t> sizes, std::size_t least);

}  // namespace Gudhi::ext::spine

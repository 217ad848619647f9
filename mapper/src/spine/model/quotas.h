#pragma once

#include <span>
#include <vector>

namespace Gudhi::ext::spine {

// Shares out a total in proportion to the claims, by largest remainder, within each class's bounds.
std::vector<std::size_t> apportion(std::size_t total, std::span<const double> claims,
                                   std::span<const std::size_t> least, std::span<const std::size_t> most);

}  // namespace Gudhi::ext::spine

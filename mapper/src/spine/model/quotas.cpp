#include "mapper/src/spine/model/quotas.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace Gudhi::ext::spine {

std::vector<std::size_t> apportion(std::size_t total, std::span<const double> claims,
                                   std::span<const std::size_t> least, std::span<const std::size_t> most) {
  const double all_claims = std::accumulate(claims.begin(), claims.end(), 0.0);
  std::vector<std::size_t> quotas;
  std::vector<double> remainders;
  std::size_t given = 0;
  for (std::size_t c = 0; c < claims.size(); ++c) {
    const double share = all_claims > 0 ? static_cast<double>(total) * claims[c] / all_claims : 0;
    quotas.push_back(std::clamp(static_cast<std::size_t>(share), least[c], most[c]));
    given += quotas.back();
    remainders.push_back(share - std::floor(share));
  }
  while (given != total) {
    const bool adds = given < total;
    std::size_t chosen = claims.size();
    for (std::size_t c = 0; c < claims.size(); ++c) {
      if (quotas[c] == (adds ? most[c] : least[c])) continue;
      if (chosen == claims.size() || (adds ? remainders[c] > remainders[chosen] : remainders[c] < remainders[chosen])) {
        chosen = c;
      }
    }
    quotas.at(chosen) = adds ? quotas[chosen] + 1 : quotas[chosen] - 1;
    given = adds ? given + 1 : given - 1;
    remainders[chosen] = adds ? -1 : 2;
  }
  return quotas;
}

std::vector<std::size_t> apportion_by_size(std::size_t total, std::span<const std::size_t> sizes, std::size_t least) {
  return apportion(total, std::vector<double>(sizes.begin(), sizes.end()), std::vector(sizes.size(), least), sizes);
}

}  // namespace Gudhi::ext::spine

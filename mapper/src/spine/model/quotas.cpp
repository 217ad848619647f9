#include "mapper/src/spine/model/quotas.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <queue>

namespace Gudhi::ext::spine {

std::vector<std::size_t> apportion(std::size_t total, std::span<const double> claims,
                                   std::span<const std::size_t> least, std::span<const std::size_t> most,
                                   Random& random) {
  std::vector<std::size_t> quotas(least.begin(), least.end());
  // The highest quotient comes first; among classes with no claim, the one that has least.
  std::priority_queue<std::tuple<double, double, std::uint64_t, std::size_t>> bids;
  const auto bid = [&](std::size_t c) {
    const double divisor = static_cast<double>(quotas[c]) + 0.5;
    if (quotas[c] < most[c]) bids.emplace(claims[c] / divisor, -divisor, random.bits(), c);
  };
  for (std::size_t c = 0; c < quotas.size(); ++c) bid(c);
  for (auto given = std::reduce(least.begin(), least.end()); given < total && !bids.empty(); ++given) {
    const std::size_t chosen = std::get<3>(bids.top());
    bids.pop();
    ++quotas[chosen];
    bid(chosen);
  }
  return quotas;
}

std::vector<std::size_t> apportion_by_size(std::size_t total, std::span<const std::size_t> sizes, Random& random) {
  const std::vector<double> claims(sizes.begin(), sizes.end());
  return apportion(total, claims, std::vector<std::size_t>(sizes.size(), 1), sizes, random);
}

std::vector<std::size_t> largest_remainders(std::size_t total, std::span<const std::size_t> sizes, std::size_t least) {
  const auto all = static_cast<double>(std::reduce(sizes.begin(), sizes.end()));
  std::vector<std::size_t> quotas;
  std::vector<double> remainders;
  std::size_t given = 0;
  for (std::size_t c = 0; c < sizes.size(); ++c) {
    const double share = static_cast<double>(total) * static_cast<double>(sizes[c]) / all;
    quotas.push_back(std::clamp(static_cast<std::size_t>(share), least, sizes[c]));
    given += quotas.back();
    remainders.push_back(share - std::floor(share));
  }
  while (given != total) {
    const bool adds = given < total;
    std::size_t chosen = sizes.size();
    for (std::size_t c = 0; c < sizes.size(); ++c) {
      if (quotas[c] == (adds ? sizes[c] : least)) continue;
      if (chosen == sizes.size() || (adds ? remainders[c] > remainders[chosen] : remainders[c] < remainders[chosen])) {
        chosen = c;
      }
    }
    quotas.at(chosen) = adds ? quotas[chosen] + 1 : quotas[chosen] - 1;
    given = adds ? given + 1 : given - 1;
    remainders[chosen] = adds ? -1 : 2;
  }
  return quotas;
}

}  // namespace Gudhi::ext::spine

#include "mapper/src/spine/model/training_set.h"

#include <algorithm>

#include "common/src/numeric/geometry.h"
#include "mapper/src/spine/model/quotas.h"

namespace Gudhi::ext::spine {

std::vector<std::vector<Index>> Training_set::by_class(std::span<const Index> rows) const {
  std::vector<std::vector<Index>> lists(classes);
  for (Index row : rows) lists[labels[row]].push_back(row);
  return lists;
}

double Training_set::weight_of(std::span<const Index> rows) const {
  return sum_of(rows.size(), [&](std::size_t i) { return weights[rows[i]]; });
}

bool Training_set::is_worse(double errors, double others, std::span<const Index> rows, double deviations) const {
  if (errors <= others) return false;
  const double mean = (errors + others) / 2;
  const double binomial_variance = mean * (1 - mean / weight_of(rows));
  return errors - others > deviations * std::sqrt(2 * binomial_variance);
}

void normalise(std::span<double> weights) {
  const double mean = std::accumulate(weights.begin(), weights.end(), 0.0) / static_cast<double>(weights.size());
  for (double& weight : weights) weight /= mean;
}

Split split_rows(const Training_set& data, std::span<const Index> rows, std::size_t validation_size, Random random) {
  auto lists = data.by_class(rows);
  // Equal remainders go to the first class, so the classes claim their seats in a random order.
  const auto order = random.permutation(lists.size());
  std::vector<std::size_t> sizes;
  for (Index c : order) sizes.push_back(lists[c].size());
  const auto shares = largest_remainders(rows.size() - validation_size, sizes, 0);
  std::vector<std::size_t> seats(lists.size());
  for (std::size_t i = 0; i < order.size(); ++i) seats[order[i]] = shares[i];

  Split split;
  for (std::size_t c = 0; c < lists.size(); ++c) {
    random.shuffle(lists[c]);
    const std::size_t kept = std::max<std::size_t>(1, seats[c]);  // no class can do without fitting rows
    for (std::size_t i = 0; i < lists[c].size(); ++i)
      (i < kept ? split.fitting : split.validation).push_back(lists[c][i]);
  }
  random.shuffle(split.fitting);
  random.shuffle(split.validation);
  return split;
}

}  // namespace Gudhi::ext::spine

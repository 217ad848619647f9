#include "mapper/src/spine/model/training_set.h"

#include <algorithm>

namespace Gudhi::ext::spine {

std::vector<std::vector<Index>> Training_set::by_class(std::span<const Index> rows) const {
  std::vector<std::vector<Index>> lists(classes());
  for (Index row : rows) lists[labels[row]].push_back(row);
  return lists;
}

Split split_rows(const Training_set& data, std::span<const Index> rows, std::size_t validation_size, Random random) {
  auto lists = data.by_class(rows);
  const std::size_t fitting_size = rows.size() - validation_size;
  std::vector<std::size_t> seats;
  std::size_t left_over = fitting_size;
  for (const auto& list : lists) left_over -= seats.emplace_back(fitting_size * list.size() / rows.size());
  auto order = random.permutation(lists.size());
  std::ranges::stable_sort(order, std::greater{},
                           [&](Index c) { return fitting_size * lists[c].size() % rows.size(); });
  for (std::size_t i = 0; i < left_over; ++i) ++seats[order[i]];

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

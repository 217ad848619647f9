#include "mapper/src/spine/model/distinct_rows.h"

#include <map>

#include "common/src/containers/numbering.h"
#include "common/src/containers/table_rows.h"
#include "mapper/src/spine/model/training_set.h"

namespace Gudhi::ext::spine {
namespace {

// So many rows of one class make a point shared, in a discrete table. Elsewhere they are copies of one draw, as
// oversampling leaves them. A table is discrete if classes meet at this share of its points, or if it has very few.
constexpr double min_shared_rows = 5, min_contested_share = 0.05;
constexpr std::size_t few_points = 100;
// A tie keeps this share of its weight, so that a table of ties has some.
constexpr double min_margin = 1e-3;

std::uint64_t hash_of_row(const Table& table, Index row) {
  std::uint64_t hash = 0;
  for_each_entry(table, row, [&](std::size_t column, double value) {
    hash += hash_of(std::array{value, static_cast<double>(column), value});
  });
  return hash;
}

std::vector<Sparse_entry> entries_of(const Table& table, Index row) {
  std::vector<Sparse_entry> entries;
  for_each_entry(table, row, [&](Index column, double value) { entries.push_back({column, value}); });
  return entries;
}

// The groups of equal rows, by their hashes.
Adjacency equal_rows(const Table& table, std::span<const Index> rows, Job& job) {
  Numbering numbering(rows.size());
  std::vector<std::pair<std::uint64_t, Index>> firsts;
  std::vector<Index> numbers;
  Pulse pulse(job);
  for (Index row : rows) {
    pulse();
    const std::uint64_t hash = hash_of_row(table, row);
    const auto is_equal = [&](Index known) {
      return entries_of(table, firsts[known].second) == entries_of(table, row);
    };
    numbers.push_back(numbering.number_of(hash, is_equal));
    if (numbers.back() == firsts.size()) firsts.emplace_back(hash, row);
  }
  std::vector<Index> order = first_indices(firsts.size()), places(firsts.size());
  std::ranges::sort(order, {}, [&](Index number) { return firsts[number]; });
  for (Index place = 0; place < order.size(); ++place) places[order[place]] = place;
  return {firsts.size(), [&](const auto& add) {
            for (std::size_t i = 0; i < rows.size(); ++i) add(places[numbers[i]], rows[i]);
          }};
}

struct Vote {
  int label;
  double margin = 0, count = 0;
  bool is_contested = false;
};

Vote vote(const Labelled_table& given, std::span<const Index> rows, Random& random) {
  std::map<int, double> votes;
  double sample_weight = 0;
  for (Index row : rows) {
    votes[given.labels[row]] += given.sample_weight(row);
    sample_weight += given.sample_weight(row);
  }
  double most = 0, total = 0;
  for (auto& [label, weight] : votes) {
    weight *= given.class_weights[label];
    most = std::max(most, weight);
    total += weight;
  }
  const bool is_contested = votes.size() > 1;
  std::erase_if(votes, [&](const auto& entry) { return entry.second < most; });
  const auto lot = static_cast<std::ptrdiff_t>(votes.size() > 1 ? random.below(votes.size()) : 0);
  const double margin = most - (total - most) / static_cast<double>(given.classes() - 1);
  return {std::next(votes.begin(), lot)->first, std::max(margin, min_margin * most),
          std::max(sample_weight, static_cast<double>(rows.size())), is_contested};
}

}  // namespace

Distinct_rows::Distinct_rows(const Labelled_table& given, Random& random, Job& job)
    : is_outvoted(given.classes(), true) {
  std::vector<bool> is_contested;
  const auto add_point = [&](Index row, const Vote& result) {
    rows.push_back(row);
    labels.push_back(result.label);
    weights.push_back(result.margin);
    counts.push_back(result.count);
    is_contested.push_back(result.is_contested);
  };
  const Adjacency groups = equal_rows(given.table, given.rows, job);
  std::vector<Index> kept, stand_ins(given.classes());
  for (Index group = 0; group < groups.size(); ++group) {
    for (Index row : groups[group]) stand_ins[given.labels[row]] = row;
    const Vote result = vote(given, groups[group], random);
    if (result.margin == 0) continue;
    add_point(groups[group].front(), result);
    kept.push_back(group);
    is_outvoted[result.label] = false;
  }
  for (int label = 0; label < std::ssize(stand_ins); ++label) {
    if (is_outvoted[label]) add_point(stand_ins[label], {label});
  }
  members = {size(), [&](const auto& add) {
               for (Index point = 0; point < kept.size(); ++point) {
                 for (Index row : groups[kept[point]]) add(point, row);
               }
             }};
  normalise(weights);

  const bool classes_meet =
      static_cast<double>(std::ranges::count(is_contested, true)) >= min_contested_share * static_cast<double>(size());
  for (Index point = 0; point < size(); ++point) {
    // Weights may be of any size, so they count as rows only where the table is known to be discrete.
    const double repeats = classes_meet ? counts[point] : static_cast<double>(members[point].size());
    const bool is_common = (classes_meet || size() <= few_points) && repeats >= min_shared_rows;
    if (!is_contested[point] && !is_common) counts[point] = 0;
  }
}

}  // namespace Gudhi::ext::spine

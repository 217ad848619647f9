#include <gudhi_ext/mapper_questions.h>

#include <mutex>

#include "common/src/containers/adjacency.h"
#include "common/src/containers/table_rows.h"
#include "common/src/runtime/errors.h"

namespace Gudhi::ext {
namespace {

using Groups = std::span<const std::vector<Index>>;
using Relation = Column_contrast::Relation;

// One pass over a column in increasing order serves all the groups: a group's share up to a threshold is furthest ahead
// of the others' just after one of its own values, and furthest behind just before one.
class Column_sweep {
 public:
  Column_sweep(Groups groups, const Adjacency& groups_at, Index column, bool is_categorical)
      : groups_at_(groups_at), rows_(std::ssize(groups_at)), is_categorical_(is_categorical) {
    for (const auto& group : groups) tallies_.push_back({.size = std::ssize(group), .best = {.column = column}});
  }

  // `entries` are the cells that are not 0.
  void run(std::vector<Sparse_entry> entries) {
    std::int64_t zeros = rows_ - std::ssize(entries);
    count_missing(entries);
    std::ranges::sort(entries, {}, &Sparse_entry::value);
    for (auto entry = entries.begin(); entry != entries.end() || zeros > 0;) {
      if (zeros > 0 && (entry == entries.end() || entry->value > 0)) {
        for (Index group = 0; group < tallies_.size(); ++group)
          meet(group, tallies_[group].size - tallies_[group].listed);
        pass_level(0, std::exchange(zeros, 0));
        continue;
      }
      const auto first = entry;
      for (; entry != entries.end() && entry->value == first->value; ++entry) {
        for (Index group : groups_at_[entry->place]) meet(group, 1);
      }
      pass_level(first->value, entry - first);
    }
  }

  const Column_contrast& best(std::size_t group) const { return tallies_[group].best; }

 private:
  struct Tally {
    std::int64_t size = 0;
    std::int64_t listed = 0, missing = 0;  // of its cells: those that are not 0, and those that are NaN
    std::int64_t passed = 0, at_level = 0;
    std::int64_t lead = 0;  // the best effect, times the sizes of both sides
    Column_contrast best;
  };

  // Takes the missing cells out.
  void count_missing(std::vector<Sparse_entry>& entries) {
    for (const auto [row, value] : entries) {
      for (Index group : groups_at_[row]) {
        ++tallies_[group].listed;
        tallies_[group].missing += std::isnan(value) ? 1 : 0;
      }
    }
    missing_ =
        static_cast<std::int64_t>(std::erase_if(entries, [](Sparse_entry entry) { return std::isnan(entry.value); }));
    for (Tally& tally : tallies_) {
      consider(tally, Relation::missing, tally.missing, missing_, 0, 0);
      consider(tally, Relation::present, tally.size - tally.missing, rows_ - missing_, 0, 0);
    }
  }

  void meet(Index group, std::int64_t cells) {
    if (cells > 0 && tallies_[group].at_level == 0) met_.push_back(group);
    tallies_[group].at_level += cells;
  }

  // So many cells have this value. The threshold between it and the last value is now known on both sides.
  void pass_level(double value, std::int64_t cells) {
    for (Index group : last_met_)
      consider(tallies_[group], Relation::at_most, tallies_[group].passed, passed_, last_, value);
    for (Index group : met_) {
      Tally& tally = tallies_[group];
      if (is_categorical_) {
        consider(tally, Relation::equal, tally.at_level, cells, value, value);
      } else if (passed_ > 0) {
        consider(tally, Relation::above, tally.size - tally.missing - tally.passed, rows_ - missing_ - passed_, last_,
                 value);
      }
      tally.passed += std::exchange(tally.at_level, 0);
    }
    if (!is_categorical_) last_met_.swap(met_);
    met_.clear();
    passed_ += cells;
    last_ = value;
  }

  // A condition that `own` rows of the group meet, and `all` rows of the table. Of equal ones, the first is kept.
  void consider(Tally& tally, Relation relation, std::int64_t own, std::int64_t all, double value, double next) const {
    const std::int64_t others = rows_ - tally.size, lead = own * others - (all - own) * tally.size;
    if (lead <= tally.lead) return;
    tally.lead = lead;
    const auto share = [](std::int64_t part, std::int64_t whole) {
      return static_cast<double>(part) / static_cast<double>(whole);
    };
    tally.best = {tally.best.column, relation, value, next, share(own, tally.size), share(all - own, others)};
  }

  const Adjacency& groups_at_;
  std::int64_t rows_;
  bool is_categorical_;
  std::vector<Tally> tallies_;
  std::vector<Index> met_, last_met_;  // the groups that have cells at this level, and at the last
  std::int64_t missing_ = 0, passed_ = 0;
  double last_ = 0;
};

void keep_strongest(std::vector<Column_contrast>& contrasts, std::size_t most) {
  std::ranges::sort(contrasts, {}, [](const Column_contrast& own) { return std::pair(-own.effect(), own.column); });
  contrasts.resize(std::min(most, contrasts.size()));
}

}  // namespace

std::vector<std::vector<Column_contrast>> contrast_columns(const Table& table, Groups groups,
                                                           const Contrast_options& options,
                                                           const Execution& execution) {
  if (table.sparse()) require_well_formed(*table.sparse());
  require(table.rows() <= max_rows && table.cols() < no_index, "the table is past the limit of ", max_rows, " rows or ",
          no_index - 1, " columns");
  for (const auto& rows : groups) {
    require(!rows.empty() && rows.back() < table.rows() &&
                std::ranges::adjacent_find(rows, std::greater_equal{}) == rows.end(),
            "a group must have rows, whose numbers increase and are below ", table.rows());
  }
  std::vector<bool> is_categorical(table.cols());
  for (Index column : options.categorical) {
    require(column < table.cols(), "the categorical column ", column, " is not one of the table's ", table.cols());
    is_categorical[column] = true;
  }
  const Adjacency groups_at =
      sets_holding(table.rows(), groups.size(), [&](Index group) { return std::span(groups[group]); });

  Job job(execution);
  std::vector<std::vector<Column_contrast>> contrasts(groups.size());
  std::mutex mutex;
  for_each_column(table, first_indices(table.rows()), job,
                  [&](std::size_t column, std::span<const Sparse_entry> entries) {
                    if (table.sparse() && entries.empty()) return;
                    job.poll();
                    Column_sweep sweep(groups, groups_at, static_cast<Index>(column), is_categorical[column]);
                    sweep.run({std::from_range, entries});
                    const std::scoped_lock lock(mutex);
                    for (std::size_t group = 0; group < groups.size(); ++group) {
                      contrasts[group].push_back(sweep.best(group));
                      if (contrasts[group].size() / 2 > options.max_columns)
                        keep_strongest(contrasts[group], options.max_columns);
                    }
                  });
  for (auto& list : contrasts) keep_strongest(list, options.max_columns);
  return contrasts;
}

std::vector<Column_contrast> describe(const Mapper_complex& complex, std::span<const Index> nodes, const Table& table,
                                      const Contrast_options& options, const Execution& execution) {
  require(table.rows() == complex.lenses.rows(), "the table has ", table.rows(), " rows, but the complex was built on ",
          complex.lenses.rows());
  std::vector<Index> rows;
  for (Index node : nodes) {
    require(node < complex.nodes.size(), "there is no node ", node);
    rows.append_range(complex.nodes[node].members);
  }
  sort_distinct(rows);
  return contrast_columns(table, std::span(&rows, 1), options, execution).front();
}

}  // namespace Gudhi::ext

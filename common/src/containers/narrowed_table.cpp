#include "common/src/containers/narrowed_table.h"

#include "common/src/containers/table_rows.h"
#include "common/src/numeric/indices.h"

namespace Gudhi::ext {

std::vector<Index> used_columns(const Table& table) {
  std::vector<Index> used;
  for (std::size_t row = 0; row < table.rows(); ++row)
    for_each_entry(table, row, [&](Index column, double) { used.push_back(column); });
  sort_distinct(used);
  return used;
}

Narrowed_table::Narrowed_table(const Table& table, std::span<const Index> columns) : cols_(columns.size()) {
  for (std::size_t row = 0; row < table.rows(); ++row) {
    for_each_entry(table, row, [&](Index column, double value) {
      const auto place = std::ranges::lower_bound(columns, column);
      if (place == columns.end() || *place != column) return;
      columns_.push_back(place - columns.begin());
      values_.push_back(value);
    });
    row_starts_.push_back(std::ssize(values_));
  }
}

}  // namespace Gudhi::ext

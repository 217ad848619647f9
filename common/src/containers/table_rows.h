// Reads a Table alike, whether it is dense or sparse.
#pragma once

#include <gudhi_ext/table.h>

#include "common/src/numeric/sparse_rows.h"
#include "common/src/runtime/job.h"

namespace Gudhi::ext {

// Calls use(column, value) for the values of a row that are not 0, in order.
template <class Use>
void for_each_entry(const Table& table, std::size_t row, const Use& use) {
  if (const Points_view* dense = table.dense()) {
    const auto values = (*dense)[row];
    for (std::size_t column = 0; column < values.size(); ++column) {
      if (values[column] != 0) use(column, values[column]);
    }
    return;
  }
  const Sparse_view& sparse = *table.sparse();
  for (std::int64_t i = sparse.row_starts[row]; i < sparse.row_starts[row + 1]; ++i) {
    if (sparse.values[i] != 0) use(static_cast<std::size_t>(sparse.columns[i]), sparse.values[i]);
  }
}

// A dense copy of the given rows, in the given order.
Points dense_rows(const Table& table, std::span<const Index> rows);

// Calls use(column, entries) for every column, on any thread. An entry's place is that of its row among `rows`.
void for_each_column(const Table& table, std::span<const Index> rows, Job& job,
                     const std::function<void(std::size_t, std::span<const Sparse_entry>)>& use);

void require_well_formed(const Sparse_view& points);
// Also that all values are finite and within the limit on coordinates.
void require_values(const Table& table);
// Also that there are rows and columns, and that the values are not too close to measure.
void require_table(const Table& table);

}  // namespace Gudhi::ext

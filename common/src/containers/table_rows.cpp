#include "common/src/containers/table_rows.h"

#include "common/src/runtime/errors.h"

namespace Gudhi::ext {

Points dense_rows(const Table& table, std::span<const Index> rows) {
  if (table.dense()) return take_rows(*table.dense(), rows);
  Points points(rows.size(), table.cols());
  for (std::size_t i = 0; i < rows.size(); ++i)
    for_each_entry(table, rows[i], [&](std::size_t column, double value) { points[i][column] = value; });
  return points;
}

void for_each_column(const Table& table, std::span<const Index> rows, Job& job,
                     const std::function<void(std::size_t, std::span<const Sparse_entry>)>& use) {
  if (const Points_view* dense = table.dense()) {
    constexpr std::size_t cache_line = 8;
    job.for_blocks(table.cols(), cache_line, [&](std::size_t begin, std::size_t end) {
      std::array<std::vector<Sparse_entry>, cache_line> columns;
      for (Index place = 0; place < rows.size(); ++place) {
        for (std::size_t column = begin; column < end; ++column) {
          const double value = (*dense)[rows[place]][column];
          if (value != 0) columns[column - begin].push_back({place, value});
        }
      }
      for (std::size_t column = begin; column < end; ++column) use(column, columns[column - begin]);
    });
    return;
  }
  Sparse_rows matrix(table.cols());
  for (Index row : rows) {
    for_each_entry(table, row, [&](std::size_t column, double value) { matrix.add(column, value); });
    matrix.end_row();
  }
  matrix = matrix.transposed();
  job.for_blocks(table.cols(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t column = begin; column < end; ++column) use(column, matrix[column]);
  });
}

void require_well_formed(const Sparse_view& points) {
  const auto starts = points.row_starts;
  if (starts.empty()) return;
  require(starts.front() == 0 && std::ranges::is_sorted(starts) &&
              std::cmp_less_equal(starts.back(), points.columns.size()) &&
              points.columns.size() == points.values.size(),
          "the sparse matrix is malformed: its row starts, columns and values disagree");
  for (std::size_t row = 0; row < points.rows(); ++row) {
    for (std::int64_t i = starts[row], last = -1; i < starts[row + 1]; last = points.columns[i++]) {
      require(points.columns[i] > last && std::cmp_less(points.columns[i], points.cols), "the columns of row ", row,
              " must increase, and be below ", points.cols);
    }
  }
}

void require_values(const Table& table) {
  if (table.sparse()) require_well_formed(*table.sparse());
  for (std::size_t row = 0; row < table.rows(); ++row) {
    for_each_entry(table, row, [&](std::size_t column, double value) {
      if (std::abs(value) <= max_coordinate) return;
      require(std::isfinite(value), "column ", column, " contains NaN or infinity, first in row ", row,
              "; impute such cells, or drop their rows");
      reject("column ", column, " holds ", value, " in row ", row, ", past the limit of ", max_coordinate,
             "; impute such cells, or rescale the column");
    });
  }
}

void require_table(const Table& table) {
  require_values(table);
  require(table.rows() > 0 && table.rows() <= max_rows && table.cols() > 0 && table.cols() < no_index,
          "the points must have from 1 to ", max_rows, " rows, and from 1 to ", no_index - 1,
          " columns; got the shape (", table.rows(), ", ", table.cols(), ")");
  if (table.dense()) return require_spread(Box(*table.dense()).spread());
  double largest = 0;
  for (double value : table.sparse()->values) largest = std::max(largest, std::abs(value));
  require_spread(largest);
}

}  // namespace Gudhi::ext

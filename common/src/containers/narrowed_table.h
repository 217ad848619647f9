#pragma once

#include <gudhi_ext/table.h>

namespace Gudhi::ext {

// The columns that hold a value other than 0, in order.
std::vector<Index> used_columns(const Table& table);

// A sparse copy of some columns of a table, which are given in order.
class Narrowed_table {
 public:
  Narrowed_table(const Table& table, std::span<const Index> columns);

  Table view() const { return Sparse_view{row_starts_, columns_, values_, cols_}; }

 private:
  std::vector<std::int64_t> row_starts_{0}, columns_;
  std::vector<double> values_;
  std::size_t cols_;
};

}  // namespace Gudhi::ext

#pragma once

#include <gudhi_ext/table.h>

#include "bindings/conversions.h"

namespace Gudhi::ext::python {

// Holds an array, or a tuple of a SciPy matrix's arrays in compressed rows and its number of columns.
class Held_table {
 public:
  explicit Held_table(const py::object& rows) : is_sparse_(py::isinstance<py::tuple>(rows)) {
    if (is_sparse_) {
      std::tie(row_starts_, columns_, values_, cols_) =
          rows.cast<std::tuple<Array<std::int64_t>, Array<std::int64_t>, Array<double>, std::size_t>>();
    } else {
      values_ = rows;
    }
  }

  Table view() const {
    if (is_sparse_) return Sparse_view{span_of(row_starts_), span_of(columns_), span_of(values_), cols_};
    return view_of(values_);
  }

 private:
  bool is_sparse_;
  Array<std::int64_t> row_starts_, columns_;
  Array<double> values_;
  std::size_t cols_ = 0;
};

}  // namespace Gudhi::ext::python

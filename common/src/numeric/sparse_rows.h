#pragma once

#include <gudhi_ext/matrix.h>

#include <numeric>

namespace Gudhi::ext {

struct Sparse_entry {
  Index place;  // in its row or column
  double value;
  auto operator<=>(const Sparse_entry&) const = default;
};

// Compressed rows, which are built one after the other.
class Sparse_rows {
 public:
  explicit Sparse_rows(std::size_t cols = 0) : cols_(cols) {}

  std::size_t rows() const { return starts_.size() - 1; }
  std::size_t cols() const { return cols_; }
  std::size_t entries() const { return entries_.size(); }
  std::span<const Sparse_entry> operator[](std::size_t row) const {
    return {entries_.data() + starts_[row], starts_[row + 1] - starts_[row]};
  }

  void reserve(std::size_t entries) { entries_.reserve(entries); }
  // Adds to the row being built. Zeros are not kept.
  void add(std::size_t column, double value) {
    if (value != 0) entries_.push_back({static_cast<Index>(column), value});
  }
  void end_row() { starts_.push_back(entries_.size()); }

  Sparse_rows transposed() const {
    Sparse_rows result(rows());
    result.starts_.assign(cols_ + 1, 0);
    for (const Sparse_entry& entry : entries_) ++result.starts_[entry.place + 1];
    std::partial_sum(result.starts_.begin(), result.starts_.end(), result.starts_.begin());
    result.entries_.resize(entries_.size());
    std::vector<std::size_t> next = result.starts_;
    for (Index row = 0; row < rows(); ++row) {
      for (const auto [column, value] : (*this)[row]) result.entries_[next[column]++] = {row, value};
    }
    return result;
  }

 private:
  std::size_t cols_;
  std::vector<std::size_t> starts_{0};
  std::vector<Sparse_entry> entries_;
};

}  // namespace Gudhi::ext

#pragma once

#include <gudhi_ext/spine.h>

#include "common/src/numeric/sparse_rows.h"

namespace Gudhi::ext::spine {

// The distinct values of a column. Values that differ only by round-off are one.
class Column_levels {
 public:
  // The rows that have no entry hold 0.
  Column_levels(std::span<const Sparse_entry> entries, std::size_t rows);

  bool is_constant() const { return levels_.size() == 1; }
  double least() const { return levels_.front(); }
  double greatest() const { return levels_.back(); }
  double quantile(double share) const { return levels_[level_at(share)]; }
  // The share of the rows that do not hold the median.
  double share_off_median() const;

  // Brings wild values, those past a wide gap or far out in a tail, next to the others, and changes
  // nothing else. A far group keeps its shape.
  Warp taming() const;
  // Makes the column about normal.
  Warp normalising() const;

 private:
  std::size_t level_at(double share) const;

  std::vector<double> levels_;
  std::vector<std::size_t> ends_;  // the number of rows up to and with each level
};

}  // namespace Gudhi::ext::spine

#pragma once

#include <gudhi_ext/spine.h>

#include "common/src/runtime/job.h"

namespace Gudhi::ext::spine {

// A column after a warp. Its deviations are 0 if it is constant.
struct Warped_column {
  Warp warp;
  double deviation = 0;
  double deviation_within = 0;     // around the mean of each class
  std::array<double, 2> bounds{};  // before the warp: somewhat beyond the values
};

struct Column {
  double median = 0;
  double share_off_median = 0;
  Warped_column tamed, normalised;  // see Column_levels
  // The share of its variation in place and in spread that the classes explain, less what chance would give some
  // column.
  double relevance = 0;
};

// `labels` has one for each of the rows.
std::vector<Column> survey_columns(const Table& table, std::span<const Index> rows, std::span<const int> labels,
                                   std::size_t classes, Job& job);

}  // namespace Gudhi::ext::spine

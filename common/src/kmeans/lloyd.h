#pragma once

#include <gudhi_ext/cell_sums.h>

#include "common/src/containers/pool.h"
#include "common/src/search/cell_set.h"

namespace Gudhi::ext {

struct Lloyd_options {
  std::size_t max_iterations = 300;
  double tolerance = 1e-4;  // as in Cell_sums::move
  double min_gain = 0;      // a step that lowers the distortion by a smaller share of it is the last
};

void add_to_cells(const Cell_set& centers, const Weighted_points<>& piece, Cell_sums& sums);
Cell_sums cell_sums(const Pool& pool, Points_view centers, Job& job);

void run_lloyd(const Pool& pool, Points& centers, const Lloyd_options& options, Job& job);

}  // namespace Gudhi::ext

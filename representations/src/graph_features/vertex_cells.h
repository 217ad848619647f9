#pragma once

#include <gudhi_ext/graph_atol.h>

#include "common/src/runtime/job.h"

namespace Gudhi::ext {

struct Vertex_cells {
  Codebook codebook;
  std::vector<std::string> examples;  // for each column, the commonest vertex in its cell, in words
};

// The codebook of one vertex measure. `table` has a row of measures for each graph.
Vertex_cells fit_cells(const Vertex_measures& model, const Graph_batch& graphs, const Matrix<Points>& table,
                       std::size_t position, const Atol_options& options, const Execution& execution);

}  // namespace Gudhi::ext

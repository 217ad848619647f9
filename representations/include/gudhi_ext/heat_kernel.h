#pragma once

#include <gudhi_ext/execution.h>
#include <gudhi_ext/extended_persistence.h>
#include <gudhi_ext/graph.h>

namespace Gudhi::ext {

/// The diagonal of exp(-tL), for the normalised Laplacian L: a row per vertex and a column per time.
///
/// Values are within 1e-10 of the truth. From the lowest up, each takes in those at most 3e-11 above it, so
/// that symmetric vertices tie however the graph is numbered.
Matrix<double> heat_kernel_signature(const Graph& graph, std::span<const double> times,
                                     const Execution& execution = {});

/// The extended persistence of each graph's heat kernel signature: a row per graph, with the four parts for the
/// first time, then for the next. Each part is as in `Extended_diagram`.
Matrix<Points> heat_kernel_persistence(const Graph_batch& graphs, std::span<const double> times,
                                       const Execution& execution = {});

}  // namespace Gudhi::ext

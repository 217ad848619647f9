#pragma once

#include <gudhi_ext/atol.h>
#include <gudhi_ext/vertex_measures.h>

namespace Gudhi::ext {

/// From graphs to feature vectors in one step: Atol on their heat kernel diagrams, and on their `Vertex_measures`.
struct Graph_atol {
  /// The diffusion times of the diagrams.
  static constexpr std::array times{0.1, 10.0};

  /// Learns the codebooks, from at most about 150,000 vertices' worth of the graphs.
  static Graph_atol fit(const Graph_batch& graphs, std::uint64_t seed = 0, const Execution& execution = {});

  /// A row per graph: the features of `diagram_atol`, then those of `vertex_atol`.
  Matrix<double> transform(const Graph_batch& graphs, const Execution& execution = {}) const;

  Vertex_measures vertex_measures;  ///< Makes the measures of `vertex_atol`.
  Atol diagram_atol;                ///< Has a codebook for each diagram of `heat_kernel_persistence`.
  Atol vertex_atol;                 ///< Has a codebook for each of the vertex measures.
};

}  // namespace Gudhi::ext

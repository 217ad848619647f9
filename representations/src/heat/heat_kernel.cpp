#include <gudhi_ext/heat_kernel.h>

#include "common/src/numeric/product.h"
#include "representations/src/graph/batch.h"
#include "representations/src/heat/heat_diffusion.h"

namespace Gudhi::ext {

Matrix<double> heat_kernel_signature(const Graph& graph, std::span<const double> times, const Execution& execution) {
  Job job(execution);
  return transposed(Heat_diffusion(times).signatures(graph, job).values.view());
}

Matrix<Points> heat_kernel_persistence(const Graph_batch& graphs, std::span<const double> times,
                                       const Execution& execution) {
  Job job(execution);
  const Heat_diffusion diffusion(times);
  Matrix<Points> diagrams(graphs.size(), 4 * times.size());
  for_each_graph(graphs, job, "persistence", [&](std::size_t i) {
    std::ranges::move(diagrams_at(times, graphs[i], diffusion.signatures(graphs[i], job), job), diagrams[i].begin());
  });
  return diagrams;
}

}  // namespace Gudhi::ext

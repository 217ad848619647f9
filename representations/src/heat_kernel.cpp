#include <gudhi_ext/heat_kernel.h>

#include "common/src/product.h"
#include "representations/src/graph_persistence.h"
#include "representations/src/heat_diffusion.h"

namespace Gudhi::ext {

Matrix<double> heat_kernel_signature(const Graph& graph, std::span<const double> times, const Execution& execution) {
  Job job(execution);
  return transposed(Heat_diffusion(times).signatures(graph, job).view());
}

Matrix<Points> heat_kernel_persistence(const Graph_batch& graphs, std::span<const double> times,
                                                 const Execution& execution) {
  Job job(execution);
  const Heat_diffusion diffusion(times);
  Matrix<Points> diagrams(graphs.size(), 4 * times.size());
  for_each_graph(graphs, job, "persistence", [&](std::size_t i) {
    const Matrix<double> signatures = diffusion.signatures(graphs[i], job);
    const auto compute = [&](std::size_t k) {
      Extended_diagram diagram = diagram_of(graphs[i], signatures[k], job);
      for (std::size_t part = 0; part < 4; ++part) diagrams[i][4 * k + part] = std::move(*diagram.parts()[part]);
    };
    job.for_each(times.size(), std::cref(compute), graphs[i].num_edges() > 1000);
  });
  return diagrams;
}

}  // namespace Gudhi::ext

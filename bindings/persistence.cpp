#include <gudhi_ext/alpha_persistence.h>
#include <gudhi_ext/extended_persistence.h>

#include "bindings/measures.h"

namespace Gudhi::ext::python {
namespace {

template <class T>
py::tuple parts_to_tuple(Extended_parts<T> parts) {
  return py::make_tuple(to_array(std::move(parts.ord0)), to_array(std::move(parts.rel1)),
                        to_array(std::move(parts.ext0)), to_array(std::move(parts.ext1)));
}

py::list alpha_diagrams(const Sample_batch& batch, std::vector<int> dimensions, bool squared, const Run& run) {
  if (batch.is_nested) throw py::value_error("each cloud must be an array of shape (points, dimension)");
  std::vector<Points> widened(batch.table.rows());
  std::vector<Points_view> clouds(batch.table.rows());
  for (std::size_t i = 0; i < clouds.size(); ++i) {
    const Measure& cloud = batch.table[i][0];
    if (const auto* single = std::get_if<Matrix_view<float>>(&cloud.points)) {
      widened[i] = Points(single->rows(), single->cols());
      std::ranges::copy(single->values(), widened[i].data());
      clouds[i] = widened[i];
    } else if (cloud.size() > 0) {
      clouds[i] = std::get<Points_view>(cloud.points);
    }
  }
  const Alpha_options options{std::move(dimensions), squared};
  return to_lists(
      without_gil(run, [&](const Execution& execution) { return alpha_persistence(clouds, options, execution); }));
}

}  // namespace

void add_persistence(py::module_& module) {
  module.def("extended_persistence", [](const Graph& graph, const Array<double>& values, const Run& run) {
    return parts_to_tuple(without_gil(
        run, [&](const Execution& execution) { return extended_persistence(graph, span_of(values), execution); }));
  });
  module.def("extended_persistence_pairs", [](const Graph& graph, const Array<double>& values, const Run& run) {
    return parts_to_tuple(without_gil(run, [&](const Execution& execution) {
      return extended_persistence_pairs(graph, span_of(values), execution);
    }));
  });
  module.def("alpha_persistence", &alpha_diagrams);
}

}  // namespace Gudhi::ext::python

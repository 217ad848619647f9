#include <gudhi_ext/heat_kernel.h>

#include "bindings/conversions.h"

namespace Gudhi::ext::python {

void add_heat(py::module_& module) {
  module.def("heat_kernel_signature", [](const Graph& graph, const std::vector<double>& times, const Run& run) {
    return to_array(
        without_gil(run, [&](const Execution& execution) { return heat_kernel_signature(graph, times, execution); }));
  });
  module.def("heat_kernel_persistence", [](const Graphs& graphs, const std::vector<double>& times, const Run& run) {
    return to_lists(without_gil(
        run, [&](const Execution& execution) { return heat_kernel_persistence(graphs, times, execution); }));
  });
}

}  // namespace Gudhi::ext::python

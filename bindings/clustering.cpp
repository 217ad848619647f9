#include <gudhi_ext/hdbscan.h>

#include "bindings/conversions.h"

namespace Gudhi::ext::python {

void add_clustering(py::module_& module) {
  py::class_<Hdbscan_options>(module, "HdbscanOptions").def(py::init<std::size_t, std::size_t>());
  module.def("hdbscan", [](const Array<double>& points, const Hdbscan_options& options, const Run& run) {
    const Points_view rows = view_of(points);
    return copy_to_array<int>(
        without_gil(run, [&](const Execution& execution) { return hdbscan(rows, options, execution); }));
  });
  module.def("reachability_weights", [](const Array<double>& points, std::size_t min_samples, const Run& run) {
    const Points_view rows = view_of(points);
    return copy_to_array<double>(without_gil(
        run, [&](const Execution& execution) { return reachability_weights(rows, min_samples, execution); }));
  });
}

}  // namespace Gudhi::ext::python

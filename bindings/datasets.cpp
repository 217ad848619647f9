#include <gudhi_ext/datasets.h>

#include "bindings/conversions.h"

namespace Gudhi::ext::python {

void add_datasets(py::module_& module) {
  module.def("read_tu", [](const std::filesystem::path& path, const Run& run) {
    Tu_dataset data = without_gil(run, [&](const Execution& execution) { return read_tu(path, execution); });
    return std::tuple(std::move(data.name), std::move(data.graphs), std::move(data.target),
                      to_array(std::move(data.graph_attributes)));
  });
  module.def("make_orbits", [](std::size_t orbits_per_rate, std::size_t points_per_orbit, std::vector<double> rates,
                               std::uint64_t seed, const Run& run) {
    const Orbit_options options{orbits_per_rate, points_per_orbit, std::move(rates), seed};
    Orbits orbits = without_gil(run, [&](const Execution& execution) { return make_orbits(options, execution); });
    return std::pair(to_array(std::move(orbits.points)), copy_to_array<int>(orbits.target));
  });
}

}  // namespace Gudhi::ext::python

#include <gudhi_ext/mapper.h>
#include <pybind11/native_enum.h>

#include "bindings/conversions.h"

namespace Gudhi::ext::python {
namespace {

py::tuple run_mapper(const Array<double>& points, const Array<double>& lenses, Mapper_options options,
                     const py::object& clusterer, const Run& run) {
  if (!clusterer.is_none()) options.clusterer = with_gil(clusterer, &vector_from<int>);
  const Points_view rows = view_of(points), values = view_of(lenses);
  Mapper_complex complex =
      without_gil(run, [&](const Execution& execution) { return mapper(rows, values, options, execution); });
  py::list nodes, simplices;
  for (const Mapper_node& node : complex.nodes)
    nodes.append(py::make_tuple(node.patch, copy_to_array<Index>(node.members)));
  for (Matrix<Index>& layer : complex.simplices) simplices.append(to_array(std::move(layer)));
  return py::make_tuple(nodes, simplices, copy_to_array<Index>(complex.noise));
}

}  // namespace

void add_complex(py::module_& module) {
  py::native_enum<Cover>(module, "Cover", "enum.Enum")
      .value("uniform", Cover::uniform)
      .value("quantile", Cover::quantile)
      .finalize();
  py::native_enum<Noise>(module, "Noise", "enum.Enum")
      .value("auto", Noise::automatic)
      .value("attach", Noise::attach)
      .value("drop", Noise::drop)
      .finalize();
  py::class_<Mapper_options>(module, "MapperOptions")
      .def(py::init())
      .def_readwrite("resolutions", &Mapper_options::resolutions)
      .def_readwrite("gains", &Mapper_options::gains)
      .def_readwrite("cover", &Mapper_options::cover)
      .def_readwrite("hdbscan", &Mapper_options::hdbscan)
      .def_readwrite("noise", &Mapper_options::noise)
      .def_readwrite("max_dimension", &Mapper_options::max_dimension);
  module.def("mapper", &run_mapper);
  module.def("principal_lens", [](const Array<double>& points, const Run& run) {
    const Points_view rows = view_of(points);
    return copy_to_array<double>(
        without_gil(run, [&](const Execution& execution) { return principal_lens(rows, execution); }));
  });
}

}  // namespace Gudhi::ext::python

#include <gudhi_ext/mapper.h>
#include <pybind11/native_enum.h>

#include "bindings/clouds.h"

namespace Gudhi::ext::python {
namespace {

Mapper_complex run_mapper(const py::object& points, Distance distance, const std::vector<Lens>& lenses,
                          Mapper_options options, const py::object& clusterer, const Run& run) {
  const Held_cloud held(points, distance);
  held.set_clusterer(options, clusterer);
  const Cloud cloud = held.cloud();
  return without_gil(run, [&](const Execution& execution) { return mapper(cloud, lenses, options, execution); });
}

// A node's patch and members.
using Node_parts = std::pair<std::vector<Index>, Array<Index>>;

Mapper_complex complex_from(const std::vector<Node_parts>& nodes, const std::vector<Array<Index>>& simplices,
                            std::vector<Index> noise, const Array<double>& lenses) {
  Mapper_complex complex{{}, {}, std::move(noise), Points(view_of(lenses))};
  for (const auto& [patch, members] : nodes) complex.nodes.push_back({patch, vector_from<Index>(members), {}});
  for (const Array<Index>& layer : simplices) complex.simplices.emplace_back(view_of(layer));
  return complex;
}

void add_mapper_complex(py::module_& module) {
  py::class_<Mapper_complex> type(module, "MapperComplex");
  make_storable(type);
  type.def(py::init(&complex_from))
      .def("nodes",
           [](const Mapper_complex& complex) {
             std::vector<Node_parts> nodes;
             for (const Mapper_node& node : complex.nodes)
               nodes.emplace_back(node.patch, copy_to_array<Index>(node.members));
             return nodes;
           })
      .def("simplices",
           [](const Mapper_complex& complex) {
             py::list layers;
             for (const Matrix<Index>& layer : complex.simplices) layers.append(copy_to_array(layer.view()));
             return layers;
           })
      .def("noise", [](const Mapper_complex& complex) { return copy_to_array<Index>(complex.noise); })
      .def("lenses", [](const Mapper_complex& complex) { return copy_to_array(complex.lenses.view()); });
}

}  // namespace

void add_complex(py::module_& module) {
  py::native_enum<Cover>(module, "Cover", "enum.Enum")
      .value("auto", Cover::automatic)
      .value("trimmed", Cover::trimmed)
      .value("uniform", Cover::uniform)
      .value("quantile", Cover::quantile)
      .finalize();
  py::native_enum<Noise>(module, "Noise", "enum.Enum")
      .value("auto", Noise::automatic)
      .value("attach", Noise::attach)
      .value("drop", Noise::drop)
      .finalize();
  py::native_enum<Clustering>(module, "Clustering", "enum.Enum")
      .value("neighbours", Clustering::neighbours)
      .value("hdbscan", Clustering::hdbscan)
      .finalize();
  py::native_enum<Distance>(module, "Distance", "enum.Enum")
      .value("euclidean", Distance::euclidean)
      .value("cosine", Distance::cosine)
      .value("correlation", Distance::correlation)
      .value("precomputed", Distance::precomputed)
      .finalize();
  py::class_<Lens>(module, "Lens")
      .def_static("of", [](const py::object& values) { return Lens::of(vector_from<double>(values)); })
      .def_static("principal", &Lens::principal)
      .def_static("eccentricity", &Lens::eccentricity)
      .def_static("density", &Lens::density)
      .def_static("spectral", &Lens::spectral);
  py::class_<Mapper_options>(module, "MapperOptions")
      .def(py::init())
      .def_readwrite("resolutions", &Mapper_options::resolutions)
      .def_readwrite("gains", &Mapper_options::gains)
      .def_readwrite("cover", &Mapper_options::cover)
      .def_readwrite("clustering", &Mapper_options::clustering)
      .def_readwrite("hdbscan", &Mapper_options::hdbscan)
      .def_readwrite("noise", &Mapper_options::noise)
      .def_readwrite("max_dimension", &Mapper_options::max_dimension)
      .def_readwrite("bounds", &Mapper_options::bounds)
      .def_readwrite("min_node_size", &Mapper_options::min_node_size);
  add_mapper_complex(module);
  module.def("mapper", &run_mapper);
  module.def("principal_lens", [](const Array<double>& points, const Run& run) {
    const Points_view rows = view_of(points);
    return copy_to_array<double>(
        without_gil(run, [&](const Execution& execution) { return principal_lens(rows, execution); }));
  });
}

}  // namespace Gudhi::ext::python

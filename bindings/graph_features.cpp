#include <gudhi_ext/graph_atol.h>
#include <pybind11/native_enum.h>

#include "bindings/conversions.h"

namespace Gudhi::ext::python {
namespace {

void add_vertex_measures(py::module_& module) {
  py::native_enum<Aggregation>(module, "Aggregation", "enum.Enum")
      .value("auto", Aggregation::automatic)
      .value("sum", Aggregation::sum)
      .value("diffusion", Aggregation::diffusion)
      .finalize();
  using Strings = std::vector<std::string>;
  using Numbers = std::vector<double>;
  using State = std::tuple<std::size_t, bool, Strings, std::size_t, Numbers, Numbers>;
  py::class_<Vertex_measures>(module, "VertexMeasures")
      .def_static(
          "fit",
          [](const Graphs& graphs, std::size_t hops, std::size_t max_labels, Aggregation aggregation, const Run& run) {
            return without_gil(run, [&](const Execution& execution) {
              return Vertex_measures::fit(graphs, {hops, max_labels, aggregation}, execution);
            });
          })
      .def("transform",
           [](const Vertex_measures& model, const Graphs& graphs, const Run& run) {
             return to_lists(
                 without_gil(run, [&](const Execution& execution) { return model.transform(graphs, execution); }));
           })
      .def("names", &Vertex_measures::names)
      .def_readonly("labels", &Vertex_measures::labels)
      .def(py::pickle(
          [](const Vertex_measures& model) {
            return State(model.hops, model.sums, model.labels, model.degree_classes, model.attribute_means,
                         model.attribute_scales);
          },
          [](const State& state) {
            return std::apply([](const auto&... parts) { return Vertex_measures{parts...}; }, state);
          }));
}

void add_graph_atol(py::module_& module) {
  using State = std::tuple<Vertex_measures, Atol, Atol>;
  const auto parts = [](const Graph_atol& model) {
    return State(model.vertex_measures, model.diagram_atol, model.vertex_atol);
  };
  py::class_<Graph_atol>(module, "GraphAtol")
      .def_readonly_static("times", &Graph_atol::times)
      .def_static("fit",
                  [](const Graphs& graphs, std::uint64_t seed, const Run& run) {
                    return without_gil(
                        run, [&](const Execution& execution) { return Graph_atol::fit(graphs, seed, execution); });
                  })
      .def("transform",
           [](const Graph_atol& model, const Graphs& graphs, const Run& run) {
             return to_array(
                 without_gil(run, [&](const Execution& execution) { return model.transform(graphs, execution); }));
           })
      .def("parts", parts)
      .def(py::pickle(parts, [](const State& state) {
        return std::apply([](const auto&... all) { return Graph_atol{all...}; }, state);
      }));
}

}  // namespace

void add_graph_features(py::module_& module) {
  add_vertex_measures(module);
  add_graph_atol(module);
}

}  // namespace Gudhi::ext::python

#include <gudhi_ext/graph_atol.h>
#include <pybind11/native_enum.h>

#include "bindings/conversions.h"
#include "bindings/migrations.h"

namespace Gudhi::ext::python {
namespace {

py::tuple state_of(const Vertex_measures& model) {
  return py::make_tuple(model.hops, model.sums, model.labels, model.degree_classes, model.attribute_means,
                        model.attribute_scales, model.aliases);
}

Vertex_measures vertex_measures_from(const py::tuple& state) {
  Vertex_measures model{state[0].cast<std::size_t>(),
                        state[1].cast<bool>(),
                        state[2].cast<std::vector<std::string>>(),
                        state[3].cast<std::size_t>(),
                        state[4].cast<std::vector<double>>(),
                        state[5].cast<std::vector<double>>()};
  if (state.size() == 6) {
    add_aliases_for_printed_labels(model);
  } else {
    model.aliases = state[6].cast<decltype(model.aliases)>();
  }
  return model;
}

void add_vertex_measures(py::module_& module) {
  py::native_enum<Aggregation>(module, "Aggregation", "enum.Enum")
      .value("auto", Aggregation::automatic)
      .value("sum", Aggregation::sum)
      .value("diffusion", Aggregation::diffusion)
      .finalize();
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
      .def(py::pickle(&state_of, &vertex_measures_from));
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

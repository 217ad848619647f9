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
  py::class_<Vertex_measures> type(module, "VertexMeasures");
  make_storable<Vertex_measures>(type, [](const py::tuple& state) {
    using Numbers = std::vector<double>;
    const auto parts =
        state.cast<std::tuple<std::size_t, bool, std::vector<std::string>, std::size_t, Numbers, Numbers>>();
    return std::apply([](const auto&... all) { return Vertex_measures{all...}; }, parts);
  });
  type.def_static("fit",
                  [](const Graphs& graphs, std::size_t hops, std::size_t max_labels, Aggregation aggregation,
                     bool use_labels, bool use_attributes, const Run& run) {
                    return without_gil(run, [&](const Execution& execution) {
                      return Vertex_measures::fit(graphs, {hops, max_labels, aggregation, use_labels, use_attributes},
                                                  execution);
                    });
                  })
      .def("transform",
           [](const Vertex_measures& model, const Graphs& graphs, const Run& run) {
             return to_lists(
                 without_gil(run, [&](const Execution& execution) { return model.transform(graphs, execution); }));
           })
      .def("names", &Vertex_measures::names)
      .def_readonly("hops", &Vertex_measures::hops)
      .def_readonly("sums", &Vertex_measures::sums)
      .def_readonly("labels", &Vertex_measures::labels);
}

Graph_atol fit_graph_atol(const Graphs& graphs, std::vector<double> times, std::size_t hops,
                          std::optional<std::size_t> n_centers, std::size_t n_diagram_centers, std::array<bool, 5> use,
                          std::uint64_t seed, const Run& run) {
  const Graph_atol_options options{
      std::move(times), hops, n_centers, n_diagram_centers, {use[0], use[1], use[2], use[3], use[4]}, seed};
  return without_gil(run, [&](const Execution& execution) { return Graph_atol::fit(graphs, options, execution); });
}

void add_graph_atol(py::module_& module) {
  py::class_<Graph_feature>(module, "GraphFeature")
      .def_readonly("source", &Graph_feature::source)
      .def_readonly("number", &Graph_feature::number)
      .def_readonly("description", &Graph_feature::description);
  py::class_<Graph_atol> type(module, "GraphAtol");
  make_storable<Graph_atol>(type, [](const py::tuple& state) {
    return std::apply([](const auto&... all) { return Graph_atol{all...}; },
                      state.cast<std::tuple<Vertex_measures, Atol, Atol>>());
  });
  type.def_static("fit", &fit_graph_atol)
      .def("transform",
           [](const Graph_atol& model, const Graphs& graphs, const Run& run) {
             return to_array(
                 without_gil(run, [&](const Execution& execution) { return model.transform(graphs, execution); }));
           })
      .def("contributions",
           [](const Graph_atol& model, const Graph& graph, const Run& run) {
             return to_array(
                 without_gil(run, [&](const Execution& execution) { return model.contributions(graph, execution); }));
           })
      .def("features", &Graph_atol::features)
      .def("used_data",
           [](const Graph_atol& model) {
             const Graph_data use = model.used_data();
             return std::array{use.labels, use.attributes, use.edge_labels, use.edge_attributes, use.weights};
           })
      .def_readonly_static("sample_vertices", &Graph_atol::sample_vertices)
      .def_readonly_static("sample_edges", &Graph_atol::sample_edges)
      .def_readonly("times", &Graph_atol::diffusion_times)
      .def_readonly("vertex_measures", &Graph_atol::vertex_measures)
      .def("atols", [](const Graph_atol& model) { return std::pair(model.diagram_atol, model.vertex_atol); });
}

}  // namespace

void add_graph_features(py::module_& module) {
  add_vertex_measures(module);
  add_graph_atol(module);
}

}  // namespace Gudhi::ext::python

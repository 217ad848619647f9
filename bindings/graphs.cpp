#include <gudhi_ext/datasets.h>
#include <gudhi_ext/graph_atol.h>
#include <gudhi_ext/heat_kernel.h>
#include <pybind11/native_enum.h>

#include "bindings/conversions.h"

namespace Gudhi::ext::python {
namespace {

using Graphs = std::vector<const Graph*>;

Graph graph_from(const Array<std::int64_t>& row_starts, const Array<std::int64_t>& columns, const Array<double>& values,
                 std::vector<std::string> labels, const std::optional<Array<double>>& attributes) {
  Graph graph = Graph::from_adjacency(span_of(row_starts), span_of(columns), span_of(values));
  graph.set_labels(std::move(labels));
  if (attributes) graph.set_attributes(Points(view_of(*attributes)));
  return graph;
}

py::tuple adjacency_of(const Graph& graph) {
  std::vector<std::int32_t> row_starts{0}, columns;
  std::vector<double> values;
  for (Index v = 0; v < graph.num_vertices(); ++v) {
    const auto neighbours = graph.neighbours(v);
    columns.insert(columns.end(), neighbours.begin(), neighbours.end());
    for (std::size_t i = 0; i < neighbours.size(); ++i) values.push_back(graph.weight(v, i));
    row_starts.push_back(static_cast<std::int32_t>(columns.size()));
  }
  return py::make_tuple(copy_to_array<std::int32_t>(row_starts), copy_to_array<std::int32_t>(columns),
                        copy_to_array<double>(values));
}

void add_graph_type(py::module_& module) {
  py::class_<Graph>(module, "Graph")
      .def(py::init(&graph_from))
      .def_readonly_static("max_vertices", &Graph::max_vertices)
      .def_property_readonly("n_vertices", &Graph::num_vertices)
      .def_property_readonly("n_edges", &Graph::num_edges)
      .def_property_readonly("labels", &Graph::labels)
      .def_property_readonly("attributes", [](const Graph& graph) { return copy_to_array(graph.attributes().view()); })
      .def("adjacency", &adjacency_of);
}

template <class T>
py::tuple parts_to_tuple(Extended_parts<T> parts) {
  return py::make_tuple(to_array(std::move(parts.ord0)), to_array(std::move(parts.rel1)),
                        to_array(std::move(parts.ext0)), to_array(std::move(parts.ext1)));
}

void add_persistence(py::module_& module) {
  module.def("heat_kernel_signature", [](const Graph& graph, const std::vector<double>& times, const Run& run) {
    return to_array(
        without_gil(run, [&](const Execution& execution) { return heat_kernel_signature(graph, times, execution); }));
  });
  module.def("extended_persistence", [](const Graph& graph, const Array<double>& values, const Run& run) {
    return parts_to_tuple(without_gil(
        run, [&](const Execution& execution) { return extended_persistence(graph, span_of(values), execution); }));
  });
  module.def("extended_persistence_pairs", [](const Graph& graph, const Array<double>& values, const Run& run) {
    return parts_to_tuple(without_gil(run, [&](const Execution& execution) {
      return extended_persistence_pairs(graph, span_of(values), execution);
    }));
  });
  module.def("heat_kernel_persistence", [](const Graphs& graphs, const std::vector<double>& times, const Run& run) {
    return to_lists(without_gil(
        run, [&](const Execution& execution) { return heat_kernel_persistence(graphs, times, execution); }));
  });
}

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
      .def_static("fit",
                  [](const Graphs& graphs, std::size_t hops, std::size_t max_labels, Aggregation aggregation) {
                    return Vertex_measures::fit(graphs, {hops, max_labels, aggregation});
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

void add_datasets(py::module_& module) {
  module.def("read_tu", [](const std::filesystem::path& path, const Run& run) {
    Tu_dataset data = without_gil(run, [&](const Execution& execution) { return read_tu(path, execution); });
    return std::tuple(std::move(data.name), std::move(data.graphs), std::move(data.target));
  });
  module.def("make_orbits", [](std::size_t orbits_per_rate, std::size_t points_per_orbit, std::vector<double> rates,
                               std::uint64_t seed, const Run& run) {
    const Orbit_options options{orbits_per_rate, points_per_orbit, std::move(rates), seed};
    Orbits orbits = without_gil(run, [&](const Execution& execution) { return make_orbits(options, execution); });
    return std::pair(to_array(std::move(orbits.points)), copy_to_array<int>(orbits.target));
  });
}

}  // namespace

void add_graphs(py::module_& module) {
  add_graph_type(module);
  add_persistence(module);
  add_vertex_measures(module);
  add_graph_atol(module);
  add_datasets(module);
}

}  // namespace Gudhi::ext::python

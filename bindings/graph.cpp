#include <gudhi_ext/graph.h>

#include "bindings/conversions.h"

namespace Gudhi::ext::python {
namespace {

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

}  // namespace

void add_graph(py::module_& module) {
  py::class_<Graph>(module, "Graph")
      .def(py::init(&graph_from))
      .def_readonly_static("max_vertices", &Graph::max_vertices)
      .def_property_readonly("n_vertices", &Graph::num_vertices)
      .def_property_readonly("n_edges", &Graph::num_edges)
      .def_property_readonly("labels", &Graph::labels)
      .def_property_readonly("attributes", [](const Graph& graph) { return copy_to_array(graph.attributes().view()); })
      .def("adjacency", &adjacency_of);
  module.def("spell_label", [](const std::vector<double>& numbers) { return spell_label(numbers); });
}

}  // namespace Gudhi::ext::python

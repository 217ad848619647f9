#include <gudhi_ext/graph.h>

#include "bindings/conversions.h"

namespace Gudhi::ext::python {
namespace {

using Labels = std::optional<std::vector<std::string>>;
using Rows = std::optional<Array<double>>;
using Edges = std::vector<std::array<Index, 2>>;

Edges edges_from(const Array<Index>& array) {
  const auto ends = span_of(array);
  Edges edges(ends.size() / 2);
  for (std::size_t i = 0; i < edges.size(); ++i) edges[i] = {ends[2 * i], ends[2 * i + 1]};
  return edges;
}

py::array_t<Index> edges_of(const Graph& graph) {
  Matrix<Index> edges(0, 2);
  for (const auto& edge : graph.edges()) edges.append(edge);
  return to_array(std::move(edges));
}

Graph graph_of_dense(const Array<double>& matrix) { return Graph::from_adjacency(view_of(matrix)); }

py::array_t<double> degrees_of(const Graph& graph) {
  Points degrees(graph.num_vertices(), 1);
  for (Index v = 0; v < degrees.rows(); ++v) degrees[v][0] = static_cast<double>(graph.neighbours(v).size());
  return to_array(std::move(degrees));
}

// A copy, since other Python objects may share the graph.
Graph with_data(Graph graph, const Labels& labels, const Rows& attributes, const std::optional<Array<Index>>& listed,
                const Labels& edge_labels, const Rows& edge_attributes) {
  if (labels) graph.set_labels(*labels);
  if (attributes) graph.set_attributes(Points(view_of(*attributes)));
  if (!edge_labels && !edge_attributes) return graph;
  const Edges edges = listed ? edges_from(*listed) : graph.edges();
  if (edge_labels) graph.set_edge_labels(edges, *edge_labels);
  if (edge_attributes) graph.set_edge_attributes(edges, view_of(*edge_attributes));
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
      .def(py::init(
          [](const Array<std::int64_t>& row_starts, const Array<std::int64_t>& columns, const Array<double>& values) {
            return Graph::from_adjacency(span_of(row_starts), span_of(columns), span_of(values));
          }))
      .def_static("from_edges",
                  [](std::size_t vertices, const Array<Index>& edges, const Array<double>& weights) {
                    return Graph(vertices, edges_from(edges), span_of(weights));
                  })
      .def_static("from_dense", &graph_of_dense)
      .def("with_data", &with_data)
      .def("without_weights",
           [](Graph graph) {
             graph.drop_weights();
             return graph;
           })
      .def("degrees", &degrees_of)
      .def("edges", &edges_of)
      .def_property_readonly("edge_labels", &Graph::edge_labels)
      .def_property_readonly("edge_attributes",
                             [](const Graph& graph) { return copy_to_array(graph.edge_attributes().view()); })
      .def_readonly_static("max_vertices", &Graph::max_vertices)
      .def_property_readonly("n_vertices", &Graph::num_vertices)
      .def_property_readonly("n_edges", &Graph::num_edges)
      .def_property_readonly("labels", &Graph::labels)
      .def_property_readonly("attributes", [](const Graph& graph) { return copy_to_array(graph.attributes().view()); })
      .def("adjacency", &adjacency_of);
  module.def("spell_label", [](const std::vector<double>& numbers) { return spell_label(numbers); });
}

}  // namespace Gudhi::ext::python

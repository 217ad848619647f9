#pragma once

#include <gudhi_ext/vertex_measures.h>

#include "representations/src/graph/edges.h"
#include "representations/src/graph/labels.h"
#include "representations/src/heat/heat_diffusion.h"

namespace Gudhi::ext {

inline constexpr std::size_t max_hops = 10;

// The times of the signatures in the measure of structure, which only graphs without labels get.
inline constexpr std::array structure_times{1.0, 10.0};
inline bool has_structure(const Vertex_measures& model) { return model.labels.empty(); }

inline void require_times(std::vector<double> times) {
  require(!times.empty() && std::ranges::all_of(times, [](double time) { return time > 0 && time < infinity; }),
          "times must hold at least one diffusion time, and only positive, finite ones");
  std::ranges::sort(times);
  require(std::ranges::adjacent_find(times) == times.end(), "times holds a value twice");
}

inline void require_rows(const Points& attributes, std::size_t expected, const char* name) {
  require(attributes.cols() == expected, "it has ", attributes.cols(), ' ', name, ", expected ", expected);
  require_coordinates(attributes, "its attributes");
}

// Refuses a graph that lacks data which the model reads.
void require_data(const Vertex_measures& model, const Graph& graph);

// Value 0 of an edge is the logarithm of its weight, and the others are its attributes.
inline double edge_value(const Graph& graph, const Graph_edge& edge, std::size_t k) {
  return k == 0 ? std::log(edge.weight) : graph.edge_attributes()[edge.number][k - 1];
}

// Whether a measure is that of the attributes or that of the edges.
inline bool holds_values(const Vertex_measures& model, std::size_t position) {
  return position > model.hops + (has_structure(model) ? 1 : 0);
}

// The measure of the edges comes last, and has a point for each edge in place of each vertex.
inline bool is_edge_measure(const Vertex_measures& model, std::size_t position) {
  return !model.edge_means.empty() && position + 1 == model.names().size();
}

// One diffusion serves the diagrams and the vertex measures.
Heat_diffusion diffusion_for(const Vertex_measures& measures, std::span<const double> diagram_times);

// Of the vertex labels, or of one field of them.
Label_census census_of(const Graph_batch& graphs, std::optional<std::size_t> field, Job& job);

// The rest of Vertex_measures::fit, for a model that has its labels.
Vertex_measures completed(Vertex_measures model, const Graph_batch& graphs, const Vertex_measure_options& options,
                          Job& job);

// Adds the measure of edges, if the graphs have weights or `attributes` is not 0.
void add_edge_measure(Vertex_measures& model, const Graph_batch& graphs, std::size_t attributes, Job& job);

// Vertex_measures::transform for one graph, as part of a larger job. The signatures serve the measure of structure.
std::vector<Points> measures_of(const Vertex_measures& model, const Graph& graph, const Signatures& signatures,
                                Job& job);

}  // namespace Gudhi::ext

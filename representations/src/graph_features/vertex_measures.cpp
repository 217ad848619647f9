// The measures of a graph, under a fitted Vertex_measures.
#include <set>

#include "common/src/runtime/errors.h"
#include "representations/src/graph/batch.h"
#include "representations/src/graph_features/vertex_features.h"

namespace Gudhi::ext {
namespace {

// Unknown labels share the place after the known ones.
std::size_t place_of(const Vertex_measures& model, const std::string& label) {
  return std::ranges::find(model.labels, field_of(label, model.field)) - model.labels.begin();
}

Points one_hot(const Vertex_measures& model, const Graph& graph) {
  const auto& labels = model.labels;
  Points codes(graph.num_vertices(), labels.empty() ? model.degree_classes : labels.size() + 1);
  for (Index v = 0; v < codes.rows(); ++v) {
    if (labels.empty()) {
      codes[v][std::min(degree_class(graph.neighbours(v).size()), codes.cols() - 1)] = 1;
      continue;
    }
    codes[v][place_of(model, graph.labels()[v])] = 1;
  }
  return codes;
}

// Each vertex's sum, or mean, of its neighbours' rows.
Points gather(const Graph& graph, const Points& values, bool sums) {
  Points gathered(values.rows(), values.cols());
  for (Index v = 0; v < values.rows(); ++v) {
    const auto neighbours = graph.neighbours(v);
    const double share = sums ? 1 : 1 / static_cast<double>(neighbours.size());
    for (Index u : neighbours) add_scaled(gathered[v], share, values[u]);
  }
  return gathered;
}

Points side_by_side(const Points& left, const Points& right, double right_factor) {
  Points joined(right.rows(), left.cols() + right.cols());
  for (std::size_t v = 0; v < joined.rows(); ++v) {
    if (left.cols() > 0) std::ranges::copy(left[v], joined[v].begin());
    add_scaled(joined[v].subspan(left.cols()), right_factor, right[v]);
  }
  return joined;
}

Points log_degrees(const Graph& graph) {
  Points degrees(graph.num_vertices(), 1);
  for (Index v = 0; v < degrees.rows(); ++v)
    degrees[v][0] = std::log1p(static_cast<double>(graph.neighbours(v).size()));
  return degrees;
}

// The factors give each coordinate a spread of about 1 on ordinary graphs.
Points structure_of(const Graph& graph, const Signatures& signatures) {
  const auto early = signatures.at(structure_times[0]), late = signatures.at(structure_times[1]);
  const Points own = log_degrees(graph), near = gather(graph, own, false), further = gather(graph, near, false);
  Points structure(0, 5);
  for (Index v = 0; v < graph.num_vertices(); ++v) {
    structure.append(std::array{own[v][0], near[v][0], further[v][0], 20 * early[v], std::log(late[v])});
  }
  return structure;
}

// A point for each edge: the sum of its ends' rows, the mean logarithm of their strengths, and its standardised values.
Points edge_measure(const Vertex_measures& model, const Graph& graph, const Points& codes) {
  // In units of the usual weight.
  std::vector<double> log_strengths(graph.num_vertices());
  for (Index v = 0; v < log_strengths.size(); ++v) {
    const double strength = sum_of(graph.neighbours(v).size(), [&](std::size_t i) { return graph.weight(v, i); });
    log_strengths[v] = std::log(std::min(strength, max_coordinate)) - model.edge_means[0];
  }
  Points points(graph.num_edges(), codes.cols() + 1 + model.edge_means.size());
  for_each_edge(graph, [&](const Graph_edge& edge) {
    const std::span point = points[edge.number];
    for (Index end : {edge.u, edge.v}) add_scaled(point.first(codes.cols()), 1, codes[end]);
    point[codes.cols()] = (log_strengths[edge.u] + log_strengths[edge.v]) / 2;
    for (std::size_t k = 0; k < model.edge_means.size(); ++k)
      point[codes.cols() + 1 + k] = (edge_value(graph, edge, k) - model.edge_means[k]) * model.edge_scales[k];
  });
  return points;
}

Points standardised_attributes(const Vertex_measures& model, const Graph& graph) {
  Points attributes(graph.num_vertices(), model.attribute_means.size());
  for (std::size_t v = 0; v < attributes.rows(); ++v) {
    for (std::size_t k = 0; k < attributes.cols(); ++k) {
      attributes[v][k] = (graph.attributes()[v][k] - model.attribute_means[k]) * model.attribute_scales.at(k);
    }
  }
  return attributes;
}

}  // namespace

void require_data(const Vertex_measures& model, const Graph& graph) {
  if (graph.num_vertices() == 0) return;
  require(model.labels.empty() || !graph.labels().empty(), "it has no vertex labels, though training graphs do");
  const std::size_t expected = model.attribute_means.size();
  if (expected > 0) require_rows(graph.attributes(), expected, "attributes a vertex");
  if (model.edge_means.size() > 1 && graph.num_edges() > 0)
    require_rows(graph.edge_attributes(), model.edge_means.size() - 1, "attributes an edge");
}

std::vector<Points> measures_of(const Vertex_measures& model, const Graph& graph, const Signatures& signatures,
                                Job& job) {
  require_data(model, graph);
  Points gathered = one_hot(model, graph);
  const Points own = side_by_side({}, gathered, model.sums ? 2 : 1);
  std::vector<Points> measures{own};
  // Shares say nothing of the degree, so diffusion has it beside them.
  const Points start = model.sums ? own : side_by_side(own, log_degrees(graph), 1);
  for (std::size_t hop = 1; hop <= model.hops; ++hop) {
    job.poll();
    gathered = gather(graph, gathered, model.sums);
    // Sums grow with each hop and shares flatten; the factor keeps the hops comparable.
    const double factor = model.sums ? std::ldexp(2, -static_cast<int>(hop)) : static_cast<double>(hop);
    measures.push_back(side_by_side(hop == 1 ? start : measures.back(), gathered, factor));
  }
  if (has_structure(model)) measures.push_back(structure_of(graph, signatures));
  if (!model.attribute_means.empty()) measures.push_back(side_by_side(own, standardised_attributes(model, graph), 1));
  if (!model.edge_means.empty()) measures.push_back(edge_measure(model, graph, own));
  return measures;
}

Heat_diffusion diffusion_for(const Vertex_measures& measures, std::span<const double> diagram_times) {
  std::set<double> times(diagram_times.begin(), diagram_times.end());
  if (has_structure(measures)) times.insert(structure_times.begin(), structure_times.end());
  return Heat_diffusion(std::vector(times.begin(), times.end()));
}

Matrix<Points> Vertex_measures::transform(const Graph_batch& graphs, const Execution& execution) const {
  if (degree_classes == 0) throw std::logic_error("these Vertex_measures do not come from fit");
  if (has_every_label && !labels.empty()) {
    const auto is_known = [&](const std::string& label) { return place_of(*this, label) < labels.size(); };
    require_a_known_label(graphs, "vertex label", labels.front(), std::mem_fn(&Graph::labels), is_known);
  }
  Job job(execution);
  Matrix<Points> table(graphs.size(), names().size());
  const Heat_diffusion diffusion(structure_times);
  for_each_graph(graphs, job, "vertex measures", [&](std::size_t i) {
    const Signatures signatures = has_structure(*this) ? diffusion.signatures(graphs[i], job) : Signatures{};
    std::ranges::move(measures_of(*this, graphs[i], signatures, job), table[i].begin());
  });
  return table;
}

std::vector<std::string> Vertex_measures::names() const {
  std::vector<std::string> names;
  for (std::size_t hop = 0; hop <= hops; ++hop)
    names.push_back(concatenate(labels.empty() ? "degrees" : "labels", " hops=", hop));
  if (has_structure(*this)) names.emplace_back("structure");
  if (!attribute_means.empty()) names.emplace_back("attributes");
  if (!edge_means.empty()) names.emplace_back("edge values");
  return names;
}

}  // namespace Gudhi::ext

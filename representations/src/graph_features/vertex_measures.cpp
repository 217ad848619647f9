#include <set>

#include "common/src/numeric/spread.h"
#include "common/src/runtime/errors.h"
#include "representations/src/graph/batch.h"
#include "representations/src/graph_features/vertex_features.h"

namespace Gudhi::ext {
namespace {

void require_data(const Vertex_measures& model, const Graph& graph) {
  if (graph.num_vertices() == 0) return;
  require(model.labels.empty() || !graph.labels().empty(), "it has no vertex labels, though training graphs do");
  const std::size_t expected = model.attribute_means.size();
  if (expected > 0) require_rows(graph.attributes(), expected, "attributes a vertex");
  if (model.edge_means.size() > 1 && graph.num_edges() > 0)
    require_rows(graph.edge_attributes(), model.edge_means.size() - 1, "attributes an edge");
}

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

// Value 0 is the logarithm of the weight, and the others are the attributes. Calls visit(u, v, k, value).
template <class Visit>
void for_each_edge_value(const Graph& graph, std::size_t first, std::size_t end, const Visit& visit) {
  std::size_t edge = 0;
  for (Index u = 0; u < graph.num_vertices(); ++u) {
    const auto neighbours = graph.neighbours(u);
    for (std::size_t i = 0; i < neighbours.size(); ++i) {
      if (neighbours[i] < u) continue;
      for (std::size_t k = first; k < end; ++k) {
        visit(u, neighbours[i], k, k == 0 ? std::log(graph.weight(u, i)) : graph.edge_attributes()[edge][k - 1]);
      }
      ++edge;
    }
  }
}

// A point for each edge: the sum of its ends' rows, the mean logarithm of their strengths, and its standardised values.
Points edge_measure(const Vertex_measures& model, const Graph& graph, const Points& codes) {
  const auto standardised = [&](std::size_t k, double value) {
    return (value - model.edge_means[k]) * model.edge_scales[k];
  };
  // In units of the usual weight.
  std::vector<double> log_strengths(graph.num_vertices());
  for (Index v = 0; v < log_strengths.size(); ++v) {
    const double strength = sum_of(graph.neighbours(v).size(), [&](std::size_t i) { return graph.weight(v, i); });
    log_strengths[v] = std::log(std::min(strength, max_coordinate)) - model.edge_means[0];
  }
  Points points(0, codes.cols() + 1 + model.edge_means.size());
  for_each_edge_value(graph, 0, model.edge_means.size(), [&](Index u, Index v, std::size_t k, double value) {
    if (k == 0) points.resize(points.rows() + 1);
    const std::span point = points[points.rows() - 1];
    point[codes.cols() + 1 + k] = standardised(k, value);
    if (k > 0) return;
    for (Index end : {u, v}) add_scaled(point.first(codes.cols()), 1, codes[end]);
    point[codes.cols()] = (log_strengths[u] + log_strengths[v]) / 2;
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

// Round-off is no spread: the logarithms of equal weights can differ by that.
std::pair<double, double> mean_and_scale_of(std::vector<double>& values) {
  const auto [mean, deviation] = trimmed_spread_of(values);
  require_spread(deviation);
  return {mean, deviation > 1e-14 * std::abs(mean) ? 1 / deviation : 0};
}

}  // namespace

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

Label_census census_of(const Graph_batch& graphs, std::optional<std::size_t> field, Job& job) {
  Label_census census;
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    job.poll();
    for (const std::string& label : graphs[i].labels()) census.add(field_of(label, field));
  }
  return census;
}

void add_edge_measure(Vertex_measures& model, const Graph_batch& graphs, std::size_t attributes, Job& job) {
  bool has_weights = false;
  for (std::size_t i = 0; i < graphs.size(); ++i) has_weights |= graphs[i].is_weighted();
  if (!has_weights && attributes == 0) return;
  for (std::size_t k = 0; k <= attributes; ++k) {
    std::vector<double> values;
    for (std::size_t i = 0; i < graphs.size(); ++i) {
      job.poll();
      for_each_edge_value(graphs[i], k, k + 1,
                          [&](Index, Index, std::size_t, double value) { values.push_back(value); });
    }
    const auto [mean, scale] = values.empty() ? std::pair(0.0, 0.0) : mean_and_scale_of(values);
    model.edge_means.push_back(mean);
    model.edge_scales.push_back(scale);
  }
}

Vertex_measures Vertex_measures::fit(const Graph_batch& graphs, const Vertex_measure_options& options,
                                     const Execution& execution) {
  require(options.max_labels >= 1 && options.max_labels <= 1000, "max_labels must be between 1 and 1000; got ",
          options.max_labels);
  Job job(execution);
  const Label_census census = options.use_labels ? census_of(graphs, {}, job) : Label_census();
  Vertex_measures model{.labels = census.commonest(options.max_labels),
                        .has_every_label = census.size() <= options.max_labels};
  std::ranges::sort(model.labels);
  return completed(std::move(model), graphs, options, job);
}

Vertex_measures completed(Vertex_measures model, const Graph_batch& graphs, const Vertex_measure_options& options,
                          Job& job) {
  require(graphs.size() > 0, "cannot fit on no graphs");
  require(options.hops <= max_hops, "the number of hops is past the limit of ", max_hops, "; got ", options.hops);
  model.hops = options.hops;
  model.degree_classes = 1;
  std::size_t vertices = 0, edges = 0;
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    job.poll();
    vertices += graphs[i].num_vertices();
    edges += graphs[i].num_edges();
    if (options.use_attributes && graphs[i].num_vertices() > 0 && model.attribute_means.empty())
      model.attribute_means.resize(graphs[i].attributes().cols());
    for (Index v = 0; v < graphs[i].num_vertices(); ++v) {
      model.degree_classes = std::max(model.degree_classes, 1 + degree_class(graphs[i].neighbours(v).size()));
    }
  }
  const bool suits_sums = !model.labels.empty() && 2 * edges <= 8 * vertices;
  model.sums = options.aggregation == Aggregation::automatic ? suits_sums : options.aggregation == Aggregation::sum;

  for_each_graph(graphs, job, "checking", [&](std::size_t i) { require_data(model, graphs[i]); });
  for (std::size_t k = 0; k < model.attribute_means.size(); ++k) {
    job.poll();
    std::vector<double> values;
    for (std::size_t i = 0; i < graphs.size(); ++i) {
      for (std::size_t v = 0; v < graphs[i].num_vertices(); ++v) values.push_back(graphs[i].attributes()[v][k]);
    }
    const auto [mean, scale] = mean_and_scale_of(values);
    model.attribute_means[k] = mean;
    model.attribute_scales.push_back(scale);
  }
  return model;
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

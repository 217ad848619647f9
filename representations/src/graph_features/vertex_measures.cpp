#include <bit>
#include <map>

#include "common/src/numeric/spread.h"
#include "common/src/runtime/errors.h"
#include "representations/src/graph/batch.h"
#include "representations/src/graph_features/vertex_features.h"

namespace Gudhi::ext {
namespace {

// Degrees up to 4 have a class each; above, the classes grow by a factor of sqrt(2).
std::size_t degree_class(std::size_t degree) {
  return degree <= 4 ? degree : std::min<std::size_t>(15, std::bit_width(degree * degree) - 1);
}

void require_data(const Vertex_measures& model, const Graph& graph) {
  if (graph.num_vertices() == 0) return;
  require(model.labels.empty() || !graph.labels().empty(), "it has no vertex labels, though training graphs do");
  const std::size_t expected = model.attribute_means.size();
  if (expected == 0) return;
  require(graph.attributes().cols() == expected, "it has ", graph.attributes().cols(),
          " attributes a vertex, expected ", expected);
  require_coordinates(graph.attributes(), "its attributes");
}

// Unknown labels share the place after the known ones.
std::size_t place_of(const Vertex_measures& model, const std::string& label) {
  const auto known = std::ranges::equal_range(model.labels, label);
  return known.empty() ? model.labels.size() : known.begin() - model.labels.begin();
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
    for (Index u : neighbours)
      add_scaled(gathered[v], sums ? 1 : 1 / static_cast<double>(neighbours.size()), values[u]);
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

std::vector<std::string> commonest_labels(const Graph_batch& graphs, std::size_t most, Job& job) {
  std::map<std::string_view, std::size_t> counts;
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    job.poll();
    for (const std::string& label : graphs[i].labels()) ++counts[label];
  }
  std::vector<std::pair<std::string_view, std::size_t>> ranked(counts.begin(), counts.end());
  std::ranges::stable_sort(ranked, std::greater{}, [](const auto& entry) { return entry.second; });
  std::vector<std::string> labels;
  for (std::size_t i = 0; i < std::min(most, ranked.size()); ++i) labels.emplace_back(ranked[i].first);
  std::ranges::sort(labels);
  return labels;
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
  if (model.attribute_means.empty()) return measures;
  Points attributes(graph.num_vertices(), model.attribute_means.size());
  for (std::size_t v = 0; v < attributes.rows(); ++v) {
    for (std::size_t k = 0; k < attributes.cols(); ++k) {
      attributes[v][k] = (graph.attributes()[v][k] - model.attribute_means[k]) * model.attribute_scales.at(k);
    }
  }
  measures.push_back(side_by_side(own, attributes, 1));
  return measures;
}

Vertex_measures Vertex_measures::fit(const Graph_batch& graphs, const Vertex_measure_options& options,
                                     const Execution& execution) {
  require(graphs.size() > 0, "cannot fit on no graphs");
  require(options.hops <= 10, "the number of hops is past the limit of 10; got ", options.hops);
  require(options.max_labels >= 1 && options.max_labels <= 1000, "max_labels must be between 1 and 1000; got ",
          options.max_labels);
  Job job(execution);
  Vertex_measures model{options.hops, false, commonest_labels(graphs, options.max_labels, job), 1};
  std::size_t vertices = 0, edges = 0;
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    job.poll();
    vertices += graphs[i].num_vertices();
    edges += graphs[i].num_edges();
    if (graphs[i].num_vertices() > 0 && model.attribute_means.empty())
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
    const auto [mean, deviation] = trimmed_spread_of(values);
    require_spread(deviation);
    model.attribute_means[k] = mean;
    model.attribute_scales.push_back(deviation > 0 ? 1 / deviation : 0);
  }
  return model;
}

Matrix<Points> Vertex_measures::transform(const Graph_batch& graphs, const Execution& execution) const {
  if (degree_classes == 0) throw std::logic_error("these Vertex_measures do not come from fit");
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
  return names;
}

}  // namespace Gudhi::ext

// What a Vertex_measures learns from its training graphs.
#include "common/src/numeric/spread.h"
#include "common/src/runtime/errors.h"
#include "representations/src/graph/batch.h"
#include "representations/src/graph_features/vertex_features.h"

namespace Gudhi::ext {
namespace {

// Round-off is no spread: the logarithms of equal weights can differ by that.
std::pair<double, double> mean_and_scale_of(std::vector<double>& values) {
  const auto [mean, deviation] = trimmed_spread_of(values);
  require_spread(deviation);
  return {mean, deviation > 1e-14 * std::abs(mean) ? 1 / deviation : 0};
}

}  // namespace

Label_census census_of(const Graph_batch& graphs, std::optional<std::size_t> field, Job& job) {
  Label_census census;
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    job.poll();
    for (const std::string& label : graphs[i].labels()) census.add(field_of(label, field));
  }
  return census;
}

void add_edge_measure(Vertex_measures& model, const Graph_batch& graphs, std::size_t attributes, Job& job) {
  if (attributes == 0 && !any_is_weighted(graphs)) return;
  for (std::size_t k = 0; k <= attributes; ++k) {
    std::vector<double> values;
    for (std::size_t i = 0; i < graphs.size(); ++i) {
      job.poll();
      for_each_edge(graphs[i], [&](const Graph_edge& edge) { values.push_back(edge_value(graphs[i], edge, k)); });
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

}  // namespace Gudhi::ext

#include <gudhi_ext/graph_atol.h>

#include "common/src/containers/pool.h"
#include "representations/src/graph/batch.h"
#include "representations/src/graph_features/graph_counts.h"
#include "representations/src/graph_features/vertex_cells.h"
#include "representations/src/graph_features/vertex_features.h"

namespace Gudhi::ext {
namespace {

// Random graphs, up to so many vertices and edges.
std::vector<Index> sample_of(const Graph_batch& graphs, std::uint64_t seed) {
  std::vector<Index> chosen;
  std::size_t vertices = 0, edges = 0;
  for (Index i : Random(seed).permutation(graphs.size())) {
    if (vertices > Graph_atol::sample_vertices || edges > Graph_atol::sample_edges) break;
    chosen.push_back(i);
    vertices += graphs[i].num_vertices();
    edges += graphs[i].num_edges();
  }
  return chosen;
}

// Neighbourhoods grow more varied with each hop. Values do not recur, so a cell of them must hold many to serve later.
std::size_t centers_for(const Vertex_measures& measures, const Matrix<Points>& table, std::size_t position,
                        bool are_labels_varied) {
  constexpr std::size_t values_per_cell = 25;
  if (holds_values(measures, position)) {
    std::size_t points = 0;
    for (std::size_t i = 0; i < table.rows(); ++i) points += table[i][position].rows();
    return std::clamp<std::size_t>(points / values_per_cell, 8, 100);
  }
  if (position > measures.hops) return 100;
  if (position == 0) return 16;
  return are_labels_varied ? 4 : position == 1 ? 150 : 300;
}

// The cells see the commonest values of one field. The counts keep the rest.
Vertex_measures measures_for(const Graph_batch& graphs, const Graph_batch& sample, const Pattern_reader& reader,
                             const Graph_atol_options& options, Job& job) {
  const Vertex_measure_options settings{.hops = options.hops, .use_attributes = options.use.attributes};
  Vertex_measures measures{.field = reader.main_field()};
  if (reader.has_labels()) measures.labels = census_of(graphs, measures.field, job).commonest(settings.max_labels);
  // One label says less than the degrees do.
  if (measures.labels.size() == 1) measures.labels.clear();
  measures = completed(std::move(measures), graphs, settings, job);
  add_edge_measure(measures, sample, reader.edge_attributes(), job);
  return measures;
}

}  // namespace

Graph_atol Graph_atol::fit(const Graph_batch& graphs, const Graph_atol_options& options, const Execution& execution) {
  require(graphs.size() > 0, "cannot fit on no graphs");
  require_times(options.times);
  // The sample is small, so k-means may take its time.
  Atol diagram_atol(
      {.n_centers = options.n_diagram_centers, .contrast = Contrast::laplacian, .seed = options.seed, .min_gain = 0});
  Job job(execution);
  const std::vector<Index> numbers = sample_of(graphs, options.seed);
  std::vector<const Graph*> chosen(numbers.size());
  std::ranges::transform(numbers, chosen.begin(), [&](Index i) { return &graphs[i]; });
  const Graph_batch sample = keeping_weights_if(options.use.weights, std::move(chosen));
  auto counts = std::make_shared<const Graph_counts>(Graph_counts::fit(graphs, sample, options, job));
  Vertex_measures measures = measures_for(graphs, sample, counts->reader(), options, job);
  const Heat_diffusion diffusion = diffusion_for(measures, options.times);
  Matrix<Points> diagrams(sample.size(), 4 * options.times.size()), table(sample.size(), measures.names().size());
  const auto measure = [&](std::size_t i) {
    const Signatures signatures = diffusion.signatures(sample[i], job);
    std::ranges::move(diagrams_at(options.times, sample[i], signatures, job), diagrams[i].begin());
    std::ranges::move(measures_of(measures, sample[i], signatures, job), table[i].begin());
  };
  for_each_graph(sample, job, "measures", measure, numbers);

  diagram_atol.fit(as_measures(diagrams), execution);
  Atol_options for_cells{.contrast = Contrast::indicator, .max_iterations = 15, .seed = options.seed, .min_gain = 0};
  std::vector<Codebook> codebooks;
  std::vector<std::string> examples;
  for (std::size_t position = 0; position < table.cols(); ++position) {
    for_cells.n_centers =
        options.n_centers.value_or(centers_for(measures, table, position, counts->are_labels_varied()));
    Vertex_cells cells = fit_cells(measures, sample, table, position, for_cells, execution);
    codebooks.push_back(std::move(cells.codebook));
    std::ranges::move(cells.examples, std::back_inserter(examples));
  }
  return {std::move(measures), std::move(diagram_atol), Atol(for_cells, std::move(codebooks)),
          options.times,       std::move(examples),     std::move(counts)};
}

std::size_t Graph_atol::num_features() const {
  return diagram_atol.num_features() + vertex_atol.num_features() + (counts ? counts->num_features() : 0);
}

// A model of 0.1.0 has no counts, and reads no edge data.
Graph_data Graph_atol::used_data() const {
  return counts ? counts->reader().use() : Graph_data{.edge_labels = false, .edge_attributes = false};
}

// Graph by graph, since the measures of a whole data set can take gigabytes.
Matrix<double> Graph_atol::transform(const Graph_batch& graphs, const Execution& execution) const {
  if (counts) counts->reader().require_known_labels(graphs);
  Job job(execution);
  const Heat_diffusion diffusion = diffusion_for(vertex_measures, diffusion_times);
  const Execution inner{1, [&](const Progress&) { job.poll(); }};
  Matrix<double> features(graphs.size(), num_features());
  for_each_graph(graphs, job, "features", [&](std::size_t i) {
    const Graph_batch one = keeping_weights_if(used_data().weights, std::span(&graphs[i], 1));
    const Graph& graph = one[0];
    if (counts) counts->read(graph, features[i].last(counts->num_features()));
    auto out = features[i].begin();
    const auto write = [&](const Atol& atol, const auto& point_sets) {
      const std::vector<Measure> sample(point_sets.begin(), point_sets.end());
      out = std::ranges::copy(atol.transform({sample.data(), 1, sample.size()}, inner).values(), out).out;
    };
    const Signatures signatures = diffusion.signatures(graph, job);
    write(diagram_atol, diagrams_at(diffusion_times, graph, signatures, job));
    const std::vector<Points> measures = measures_of(vertex_measures, graph, signatures, job);
    // In a large graph, many vertices have the same surroundings.
    if (graph.num_vertices() <= 64) return write(vertex_atol, measures);
    std::vector<Weighted_points<>> merged;
    for (const Points& points : measures) merged.push_back(distinct_points(Pool(points), points.rows(), job));
    write(vertex_atol, merged);
  });
  return features;
}

}  // namespace Gudhi::ext

#include <gudhi_ext/graph_atol.h>

#include <set>

#include "common/src/containers/pool.h"
#include "representations/src/graph/batch.h"
#include "representations/src/graph_features/vertex_features.h"

namespace Gudhi::ext {
namespace {

// Random graphs, up to so many vertices and edges.
Graph_batch sample_of(const Graph_batch& graphs, std::uint64_t seed) {
  std::vector<const Graph*> chosen;
  std::size_t vertices = 0, edges = 0;
  for (Index i : Random(seed).permutation(graphs.size())) {
    if (vertices > 150'000 || edges > 2'000'000) break;
    chosen.push_back(&graphs[i]);
    vertices += graphs[i].num_vertices();
    edges += graphs[i].num_edges();
  }
  return chosen;
}

// Neighbourhoods grow more varied with each hop. The measures of structure and attributes come after them.
std::size_t centers_for(std::size_t position, std::size_t hops) {
  return position > hops ? 100 : std::array<std::size_t, 3>{16, 150, 300}[std::min<std::size_t>(position, 2)];
}

// One diffusion serves the diagrams and the vertex measures.
Heat_diffusion diffusion_for(const Vertex_measures& measures) {
  std::set<double> times(Graph_atol::times.begin(), Graph_atol::times.end());
  if (has_structure(measures)) times.insert(structure_times.begin(), structure_times.end());
  return Heat_diffusion(std::vector(times.begin(), times.end()));
}

}  // namespace

Graph_atol Graph_atol::fit(const Graph_batch& graphs, std::uint64_t seed, const Execution& execution) {
  Vertex_measures measures = Vertex_measures::fit(graphs, {}, execution);
  const Graph_batch sample = sample_of(graphs, seed);
  const Heat_diffusion diffusion = diffusion_for(measures);
  Matrix<Points> diagrams(sample.size(), 4 * times.size()), table(sample.size(), measures.names().size());
  Job job(execution);
  for_each_graph(sample, job, "measures", [&](std::size_t i) {
    const Signatures signatures = diffusion.signatures(sample[i], job);
    std::ranges::move(diagrams_at(times, sample[i], signatures, job), diagrams[i].begin());
    std::ranges::move(measures_of(measures, sample[i], signatures, job), table[i].begin());
  });

  Atol diagram_atol({.n_centers = 10, .contrast = Contrast::laplacian, .seed = seed});
  diagram_atol.fit(as_measures(diagrams), execution);
  Atol_options options{.contrast = Contrast::indicator, .max_iterations = 15, .seed = seed};
  std::vector<Codebook> codebooks;
  for (std::size_t position = 0; position < table.cols(); ++position) {
    std::vector<Measure> column(table.rows());
    for (std::size_t i = 0; i < table.rows(); ++i) column[i] = table[i][position];
    options.n_centers = centers_for(position, measures.hops);
    codebooks.push_back(Atol(options).fit(column, execution).codebooks().front());
  }
  return {std::move(measures), std::move(diagram_atol), Atol(options, std::move(codebooks))};
}

// Graph by graph, since the measures of a whole data set can take gigabytes.
Matrix<double> Graph_atol::transform(const Graph_batch& graphs, const Execution& execution) const {
  Job job(execution);
  const Heat_diffusion diffusion = diffusion_for(vertex_measures);
  const Execution inner{1, [&](const Progress&) { job.poll(); }};
  Matrix<double> features(graphs.size(), diagram_atol.num_features() + vertex_atol.num_features());
  for_each_graph(graphs, job, "features", [&](std::size_t i) {
    auto out = features[i].begin();
    const auto write = [&](const Atol& atol, const auto& point_sets) {
      const std::vector<Measure> sample(point_sets.begin(), point_sets.end());
      out = std::ranges::copy(atol.transform({sample.data(), 1, sample.size()}, inner).values(), out).out;
    };
    const Signatures signatures = diffusion.signatures(graphs[i], job);
    write(diagram_atol, diagrams_at(times, graphs[i], signatures, job));
    std::vector<Weighted_points<>> merged;  // many vertices have the same surroundings
    for (const Points& points : measures_of(vertex_measures, graphs[i], signatures, job)) {
      merged.push_back(distinct_points(Pool(points), points.rows(), job));
    }
    write(vertex_atol, merged);
  });
  return features;
}

}  // namespace Gudhi::ext

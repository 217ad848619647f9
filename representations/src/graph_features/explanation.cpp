// What each column of a Graph_atol measures, and which vertices feed it.

#include <gudhi_ext/extended_persistence.h>

#include <iomanip>

#include "representations/src/graph/batch.h"
#include "representations/src/graph_features/graph_counts.h"
#include "representations/src/graph_features/vertex_features.h"

namespace Gudhi::ext {

Matrix<double> Graph_atol::contributions(const Graph& given, const Execution& execution) const {
  const Graph_batch one = keeping_weights_if(used_data().weights, std::span(&given, 1));
  const Graph& graph = one[0];
  Matrix<double> rows(graph.num_vertices(), num_features());
  if (counts) {
    counts->reader().require_known_labels(one);
    const Matrix<double> own = counts->contributions(graph);
    for (std::size_t v = 0; v < rows.rows(); ++v) std::ranges::copy(own[v], rows[v].last(own.cols()).begin());
  }
  // The next codebook's columns. Each point is shared among its row of owners.
  std::size_t first = 0;
  const auto add = [&](const Atol& atol, std::size_t position, const Points& points, Matrix_view<Index> owners) {
    const Matrix<double> values =
        contrast_values(points, atol.codebooks()[position], atol.options().contrast, execution);
    for (std::size_t i = 0; i < points.rows(); ++i) {
      for (Index owner : owners[i])
        add_scaled(rows[owner].subspan(first, values.cols()), 1 / static_cast<double>(owners.cols()), values[i]);
    }
    first += atol.codebooks()[position].columns;
  };
  Job job(execution);
  const Heat_diffusion diffusion = diffusion_for(vertex_measures, diffusion_times);
  const Signatures signatures = diffusion.signatures(graph, job);
  std::size_t position = 0;
  for (double time : diffusion_times) {
    Extended_pairs pairs = extended_persistence_pairs(graph, signatures.at(time), execution);
    for (const Matrix<Index>* part : pairs.parts()) {
      Points points(part->rows(), 2);
      std::ranges::transform(part->values(), points.data(), [&](Index vertex) { return signatures.at(time)[vertex]; });
      add(diagram_atol, position++, points, *part);
    }
  }
  const auto vertices = first_indices(graph.num_vertices());
  Matrix<Index> edges(0, 2);
  for (const auto& edge : graph.edges()) edges.append(edge);
  position = 0;
  for (const Points& points : measures_of(vertex_measures, graph, signatures, job)) {
    add(vertex_atol, position, points,
        is_edge_measure(vertex_measures, position) ? edges : Matrix_view(vertices.data(), vertices.size(), 1));
    ++position;
  }
  return rows;
}

std::vector<Graph_feature> Graph_atol::features() const {
  constexpr std::array<std::array<const char*, 2>, 4> parts{
      {{"ord0", "downward branches"}, {"rel1", "upward branches"}, {"ext0", "components"}, {"ext1", "cycles"}}};
  const std::string unused = "unused, and always 0";
  std::vector<Graph_feature> features;
  for (std::size_t position = 0; position < diagram_atol.codebooks().size(); ++position) {
    const Codebook& codebook = diagram_atol.codebooks()[position];
    const auto [part, words] = parts[position % 4];
    const std::string time = spell_label(std::array{diffusion_times[position / 4]});
    for (std::size_t i = 0; i < codebook.columns; ++i) {
      Graph_feature& feature = features.emplace_back(Graph_feature{concatenate(part, " t=", time), i + 1, unused});
      if (i >= codebook.centers.rows()) continue;
      const Point span = codebook.centers[i];
      feature.description = concatenate(words, " on which the heat kernel signature at t=", time, " spans about ",
                                        std::setprecision(4), span[0], " to ", span[1]);
    }
  }
  const auto names = vertex_measures.names();
  for (std::size_t position = 0, column = 0; position < names.size(); ++position) {
    const Codebook& codebook = vertex_atol.codebooks()[position];
    for (std::size_t i = 0; i < codebook.columns; ++i, ++column) {
      const bool has_example = !cell_examples.empty() && !cell_examples[column].empty();
      const std::string words = has_example ? cell_examples[column] : "what lies near this centre";
      features.push_back({names[position], i + 1, i < codebook.centers.rows() ? words : unused});
    }
  }
  if (counts) counts->describe(features);
  return features;
}

}  // namespace Gudhi::ext

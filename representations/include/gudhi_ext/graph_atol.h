#pragma once

#include <gudhi_ext/atol.h>
#include <gudhi_ext/vertex_measures.h>

namespace Gudhi::ext {

/// Which of the graphs' data to use. Data that is not declined must be on all the graphs or on none.
struct Graph_data {
  bool labels = true;           ///< Of the vertices.
  bool attributes = true;       ///< Likewise.
  bool edge_labels = true;      ///< Of the edges.
  bool edge_attributes = true;  ///< Likewise.
  bool weights = true;          ///< Likewise, but an edge without one weighs 1.
};

/// The settings of `Graph_atol`.
struct Graph_atol_options {
  std::vector<double> times{0.1, 10};  ///< The diffusion times of the diagrams.
  std::size_t hops = 3;                ///< How far around a vertex the measures look.
  /// For each vertex measure. By default 16, 150 and then 300 by the hop, and up to 100 for the other measures; but
  /// only 4 a hop where labels are so varied that neighbourhoods seldom recur.
  std::optional<std::size_t> n_centers{};
  std::size_t n_diagram_centers = 10;  ///< For each diagram.
  Graph_data use{};                    ///< See `Graph_data`.
  std::uint64_t seed = 0;              ///< Fixes every random choice.
};

/// What one column of `Graph_atol` measures.
struct Graph_feature {
  std::string source;       ///< Its diagram, vertex measure or kind of count.
  std::size_t number = 0;   ///< Its place among the columns of that source, from 1.
  std::string description;  ///< In words, such as the commonest neighbourhood in its cell.
};

class Graph_counts;

/// From graphs to feature vectors in one step: Atol on their heat kernel diagrams and on their `Vertex_measures`, and
/// counts of their labels, edges and neighbourhoods.
struct Graph_atol {
  /// The default diffusion times.
  static constexpr std::array times{0.1, 10.0};
  /// A fit takes random graphs until it has more vertices than this, or more edges than the next.
  static constexpr std::size_t sample_vertices = 150'000;
  static constexpr std::size_t sample_edges = 2'000'000;  ///< See `sample_vertices`.

  /// Learns the labels from all the graphs, and the rest from a sample.
  static Graph_atol fit(const Graph_batch& graphs, const Graph_atol_options& options, const Execution& execution = {});
  /// With the default options. It is a template so that `{}` means options.
  template <std::convertible_to<std::uint64_t> Seed = std::uint64_t>
  static Graph_atol fit(const Graph_batch& graphs, Seed seed = 0, const Execution& execution = {}) {
    return fit(graphs, Graph_atol_options{.seed = static_cast<std::uint64_t>(seed)}, execution);
  }

  /// A row per graph: the features of `diagram_atol`, then those of `vertex_atol`, then the counts.
  Matrix<double> transform(const Graph_batch& graphs, const Execution& execution = {}) const;
  /// A row per vertex, and columns that add up to the graph's features. An edge or a diagram's point is shared between
  /// its two vertices; where signatures tie, those are one choice among equals.
  Matrix<double> contributions(const Graph& graph, const Execution& execution = {}) const;

  /// An entry for each column.
  std::vector<Graph_feature> features() const;
  std::size_t num_features() const;
  /// The data that the fit did not decline.
  Graph_data used_data() const;

  /// The text of a model file; see `save`.
  std::string to_json(std::string_view notes = "{}") const;
  /// The model in a model file's text; see `load`.
  static Graph_atol from_json(std::string_view text);

  Vertex_measures vertex_measures;  ///< Makes the measures of `vertex_atol`.
  Atol diagram_atol;                ///< Has a codebook for each diagram of `heat_kernel_persistence`.
  Atol vertex_atol;                 ///< Has a codebook for each of the vertex measures.
  std::vector<double> diffusion_times{times.begin(), times.end()};  ///< Those of the diagrams.
  std::vector<std::string> cell_examples{};      ///< For each column of `vertex_atol`; none in a model of 0.1.0.
  std::shared_ptr<const Graph_counts> counts{};  ///< Null in a model of 0.1.0.
};

}  // namespace Gudhi::ext

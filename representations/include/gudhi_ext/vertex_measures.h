#pragma once

#include <gudhi_ext/execution.h>
#include <gudhi_ext/graph.h>

#include <optional>

namespace Gudhi::ext {

/// How a vertex gathers the labels around it. Edge weights play no part.
enum class Aggregation : std::uint8_t {
  automatic,  ///< `sum` for labelled graphs with a mean degree up to 8, such as molecules; otherwise `diffusion`.
  sum,        ///< Counts, over the walks from the vertex.
  diffusion,  ///< Shares, under a random walk from the vertex.
};

/// The settings of `Vertex_measures`.
struct Vertex_measure_options {
  std::size_t hops = 3;                              ///< The longest walk.
  std::size_t max_labels = 15;                       ///< Rarer labels count as one, with those unseen in training.
  Aggregation aggregation = Aggregation::automatic;  ///< See `Aggregation`.
  bool use_labels = true;                            ///< False declines the vertex labels.
  bool use_attributes = true;                        ///< False declines the vertex attributes.
};

/// Turns a graph into measures with one point per vertex.
///
/// With x the one-hot label of each vertex, or its class of degree where graphs have no labels, the measures are:
/// - for k from 0 to `hops`, x beside what the vertex gathers of x in 1 to k steps;
/// - without labels, the degrees in and around the vertex, and its heat kernel signatures;
/// - with attributes, x beside the standardised attributes;
/// - in a `Graph_atol` with edge weights or attributes, one point per edge: the sum of its ends' x, beside their
///   strength and its standardised values. Weights count by their logarithms.
struct Vertex_measures {
  /// Learns which labels and attributes the graphs have.
  static Vertex_measures fit(const Graph_batch& graphs, const Vertex_measure_options& options = {},
                             const Execution& execution = {});

  /// A row per graph, and a column per measure.
  Matrix<Points> transform(const Graph_batch& graphs, const Execution& execution = {}) const;
  /// A name for each measure.
  std::vector<std::string> names() const;

  /// The text of a model file; see `save`.
  std::string to_json(std::string_view notes = "{}") const;
  /// The model in a model file's text; see `load`.
  static Vertex_measures from_json(std::string_view text);

  std::size_t hops = 0;                    ///< The longest walk.
  bool sums = false;                       ///< Whether it gathers by sums and not by diffusion.
  std::vector<std::string> labels{};       ///< The commonest labels, which `fit` sorts; none if the graphs had none.
  std::size_t degree_classes = 0;          ///< Used in place of labels.
  std::vector<double> attribute_means{};   ///< None if the graphs had no attributes.
  std::vector<double> attribute_scales{};  ///< One over each attribute's deviation, or 0 for a constant one.
  bool has_every_label = false;            ///< Whether `labels` holds all those of training.
  std::optional<std::size_t> field{};      ///< If set, this field of a label stands for it.
  std::vector<double> edge_means{};   ///< Of the log weight, then of the edge attributes; none without that measure.
  std::vector<double> edge_scales{};  ///< As `attribute_scales`.
};

}  // namespace Gudhi::ext

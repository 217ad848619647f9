#pragma once

#include <gudhi_ext/execution.h>
#include <gudhi_ext/table.h>

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <variant>

namespace Gudhi::ext {

/// The settings of SPINE's phases.
enum class Recipe : std::uint8_t {
  standard,  ///< Ours: accurate at any budget and in any units.
  paper,     ///< As published, in the plain Euclidean metric. It expects standardised features.
};

/// How the standard recipe measures distance.
enum class Metric : std::uint8_t {
  learnt,        ///< All that helps: each feature's units and warp, a linear map, and a scale for each class.
  standardised,  ///< After standardising each feature.
  euclidean,     ///< In the caller's units.
};

/// The number of vertices: about 2 sqrt(n) by default, or a count, a share of the rows, or a count for each class.
struct Budget {
  static Budget count(std::size_t vertices) { return {vertices}; }
  static Budget share(double of_rows) { return {of_rows}; }
  static Budget per_class(std::vector<std::size_t> vertices) { return {std::move(vertices)}; }

  std::variant<std::monostate, std::size_t, double, std::vector<std::size_t>> value;  ///< In that order.
};

/// What the user calls a class.
using Label = std::variant<bool, std::int64_t, double, std::string>;

/// The number of connected components, and of independent cycles.
using Betti_numbers = std::array<std::size_t, 2>;

/// The model of one class: a graph drawn with straight edges.
struct Spine_graph {
  Points vertices;                          ///< In the caller's units.
  std::vector<std::array<Index, 2>> edges;  ///< Each with its lower end first.
  std::vector<Index> exemplars{};           ///< For each vertex, the nearest training row of the class.
  Betti_numbers screened_betti_numbers{};   ///< As they were once edges were screened and cut.
  double scale = 1;   ///< A point at d from the graph is at hypot(scale * d, offset) from the class.
  double offset = 0;  ///< Positive for a class that is in the minority at every training point.
  /// Where training rows repeat: the share of each class around each vertex. A row adds up to the weight that it has in
  /// a probability, at most 1. Otherwise there are no rows.
  Matrix<double> shares{};

  /// As they are now: the screened ones, unless a removal was forced.
  Betti_numbers betti_numbers() const;

  /// Inserts the vertices and edges into a complex such as a `Gudhi::Simplex_tree`.
  template <class Simplicial_complex>
  void create_complex(Simplicial_complex& complex) const {
    using Vertex = typename Simplicial_complex::Vertex_handle;
    for (std::size_t v = 0; v < vertices.rows(); ++v) complex.insert_simplex({static_cast<Vertex>(v)});
    for (const auto [a, b] : edges) complex.insert_simplex({static_cast<Vertex>(a), static_cast<Vertex>(b)});
  }
};

/// An increasing, piecewise linear function of one feature. Its first and last pieces go on without end.
struct Warp {
  std::vector<double> knots;   ///< Increasing; two or more, or none for the identity.
  std::vector<double> images;  ///< Increasing; one a knot.

  double operator()(double value) const;
  double inverse(double image) const;
};

/// Distances are Euclidean after x -> ((warp(x) - origin) * scales) * map, and then multiplied by `unit`.
struct Embedding {
  std::vector<double> origin;  ///< One a feature.
  std::vector<double> scales;  ///< One a feature; 0 for one that is ignored.
  Matrix<double> map;          ///< A row a feature, or none for the identity.
  double unit = 1;             ///< Gives Euclidean distances back in the caller's units.
  std::vector<Warp> warps{};   ///< One a feature, or none.
  /// The least and the greatest value of each feature, or none. Points are clipped to them first, but vertices are not.
  std::vector<std::array<double, 2>> bounds{};

  /// The number of coordinates of an image.
  std::size_t dimension() const { return map.rows() > 0 ? map.cols() : origin.size(); }
  /// The images of the points.
  Points operator()(const Table& points) const;
  /// The images of a graph's vertices.
  Points of_vertices(Points_view vertices) const;
};

/// Which cells of the graphs count in a prediction.
enum class Reading : std::uint8_t { complex, vertices };

/// All that a fitted classifier holds.
struct Spine_model {
  std::vector<Spine_graph> graphs;           ///< One a class.
  Embedding embedding;                       ///< The metric.
  double sharpness = 1;                      ///< Probabilities go as exp(-this (D - least D) / (D + least D)).
  std::size_t fallback_insertions = 0;       ///< Vertices inserted where no row was misclassified.
  std::size_t forced_removals = 0;           ///< Vertices removed at the cost of a Betti number.
  Reading reading = Reading::complex;        ///< For the calls that name no reading.
  std::vector<Label> class_names{};          ///< One a class, or none.
  std::vector<std::string> feature_names{};  ///< One a column of the table, or none.
  /// If most columns of a wide, sparse table were empty, as hashed features are: the others, in order. They alone are
  /// the features of the vertices, the embedding and an explanation. Otherwise there are none.
  std::vector<Index> used_columns{};
  std::size_t empty_columns = 0;  ///< The number of those that were left out.

  /// The number of columns that a table must have.
  std::size_t columns() const { return embedding.origin.size() + empty_columns; }
  /// The name of a class, or its number if the classes have no names.
  Label name_of(int label) const { return class_names.empty() ? Label(std::int64_t{label}) : class_names.at(label); }
};

/// The settings of `Spine_classifier`.
struct Spine_options {
  Budget budget{};                      ///< See `Budget`.
  Recipe recipe = Recipe::standard;     ///< See `Recipe`.
  Metric metric = Metric::learnt;       ///< The paper's recipe does not read this.
  std::vector<double> class_weights{};  ///< What an error on each class costs; none means 1.
  std::uint64_t seed = 0;               ///< Fixes every random choice.

  /// Gets rows of one class, in the caller's units, and returns Mapper's lens on them: one value a row.
  /// Without one, the paper's recipe takes their first principal component, and ours needs none. It is called on the
  /// calling thread.
  std::function<std::vector<double>(Points_view)> lens{};
  /// Called on the calling thread with the name of each phase and the graphs that it left.
  std::function<void(std::string_view, const std::vector<Spine_graph>&)> on_phase{};
  /// What error messages call each class, or none to go by numbers.
  std::vector<std::string> class_titles{};
  /// Becomes the model's, and is the one that `accuracy_by_budget` scores.
  Reading reading = Reading::complex;
};

/// The nearest place on any graph to a point.
struct Explanation {
  int label;                      ///< The class, which is the prediction.
  std::array<Index, 2> vertices;  ///< In that class's graph: the ends of the edge, or the vertex twice.
  double position;                ///< From 0 at the first of them to 1 at the second.
  double distance;                ///< In the model's metric.
  std::vector<double> place;      ///< In the caller's units.
  int runner_up;                  ///< The nearest other class.
  /// How much nearer each feature brings the winner than the runner-up. Offsets aside, these add up to the gap between
  /// the two distances.
  std::vector<double> evidence;
};

/// Replaces a training set by one small embedded graph per class, and classifies by the nearest graph (Eckert and
/// Schenck, arXiv:2609.16170).
///
/// Classes are numbered from 0, with no gaps. A fitted object may be used from several threads at once.
class Spine_classifier {
 public:
  explicit Spine_classifier(Spine_options options = {}) : options_(std::move(options)) {}
  /// A fitted classifier, from its parts.
  static Spine_classifier from_model(Spine_model model);

  /// Learns the graphs. `weights` has one for each row, or none; a row of weight 0 is left out.
  Spine_classifier& fit(const Table& points, std::span<const int> labels, const Execution& execution = {},
                        std::span<const double> weights = {});

  /// The nearest class to each point.
  std::vector<int> predict(const Table& points, std::optional<Reading> reading = {},
                           const Execution& execution = {}) const;
  /// What lies behind each prediction.
  std::vector<Explanation> explain(const Table& points, std::optional<Reading> reading = {},
                                   const Execution& execution = {}) const;
  /// The distance from each point to each class.
  Matrix<double> distances(const Table& points, std::optional<Reading> reading = {},
                           const Execution& execution = {}) const;
  /// Minus the distance to each class. With two classes there is one column, (D0 - D1) / (D0 + D1), which is positive
  /// for class 1. Where training rows repeat, the shares of the classes are mixed in, as for the probabilities.
  Matrix<double> decision_function(const Table& points, std::optional<Reading> reading = {},
                                   const Execution& execution = {}) const;
  /// The probability of each class at each point.
  Matrix<double> probabilities(const Table& points, std::optional<Reading> reading = {},
                               const Execution& execution = {}) const;
  /// The points in the space where the model measures Euclidean distances, before the classes' scales.
  Points embed(const Table& points) const;

  /// Throws `std::logic_error` before fitting.
  const Spine_model& model() const;

  /// The text of a model file; see `save`.
  std::string to_json(std::string_view notes = "{}") const;
  /// The model in a model file's text; see `load`.
  static Spine_classifier from_json(std::string_view text);

 private:
  struct Fitted;
  const Fitted& fitted() const;

  Spine_options options_;
  std::shared_ptr<const Fitted> fitted_;
};

/// The accuracy at each budget, on stratified folds of the rows: a row per budget and a column per fold.
Matrix<double> accuracy_by_budget(const Table& points, std::span<const int> labels, std::span<const Budget> budgets,
                                  const Spine_options& options = {}, std::size_t folds = 3,
                                  const Execution& execution = {});

}  // namespace Gudhi::ext

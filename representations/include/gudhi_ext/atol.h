#pragma once

#include <gudhi_ext/cell_sums.h>
#include <gudhi_ext/execution.h>
#include <gudhi_ext/measure.h>

#include <memory>
#include <string>

namespace Gudhi::ext {

/// How a point counts towards a centre, as a function of u = distance / bandwidth.
enum class Contrast : std::uint8_t {
  gaussian,   ///< exp(-u^2)
  laplacian,  ///< exp(-u)
  indicator,  ///< 2 - u, clipped to [0, 1]
};

/// The weight of each point.
enum class Weighting : std::uint8_t {
  cloud,     ///< The measure's own weight for it, or 1.
  iidproba,  ///< The measure's own, or 1 / the number of points, the infinite ones among them, as in GUDHI.
  /// The measure's own, or 1, times |death - birth| to the `persistence_power`. A measure of one coordinate holds the
  /// births of essential classes, which have no length to be weighed by.
  persistence,
  custom,  ///< The measure's own, or 1, times what `custom_weighting` gives.
};

/// How the centres are found.
enum class Quantiser : std::uint8_t {
  lloyd,     ///< Weighted k-means, from `given_centers` if there are any.
  macqueen,  ///< One pass of mini-batch MacQueen updates, from `given_centers` if there are any.
  grid,      ///< The finest regular grid that fits the budget, over the bounding box of the points.
  given,     ///< `given_centers`, as they are.
  custom,    ///< `custom_quantiser`.
};

/// The settings of `Atol`. A list that goes by position may hold one entry, which then serves every position.
struct Atol_options {
  static constexpr std::size_t max_centers = 100'000;  ///< More are refused.

  std::size_t n_centers = 2;                      ///< Features per position, unless centres are given.
  Contrast contrast = Contrast::gaussian;         ///< See `Contrast`.
  Weighting weighting = Weighting::cloud;         ///< See `Weighting`.
  Quantiser quantiser = Quantiser::lloyd;         ///< See `Quantiser`.
  double calibration_fraction = 1;                ///< The share of the samples that `fit` looks at.
  std::vector<Points> given_centers{};            ///< By position.
  std::vector<std::vector<double>> bandwidths{};  ///< By position: one value, or one a centre. None means adaptive.
  std::size_t max_iterations = 300;               ///< Of Lloyd's iteration.
  double tolerance = 1e-4;  ///< Lloyd's iteration stops when its squared moves add up to this share of the variance.
  std::uint64_t seed = 0;   ///< Fixes every random choice.

  /// Gets the pooled finite points of a position and their weights, and returns at most `n_centers` centres.
  /// It is called on the calling thread, and only if there are at least `n_centers` distinct points.
  std::function<Points(Points_view, std::span<const double>)> custom_quantiser{};

  std::vector<std::size_t> n_centers_by_position{};  ///< If given, these take the place of `n_centers`.
  double bandwidth_scale = 1;                        ///< Multiplies the bandwidths.
  double persistence_power = 1;                      ///< For `Weighting::persistence`.

  /// Gets a measure's finite points, and returns a weight for each. It may be called on several threads at once.
  /// A model file cannot hold it: make a new `Atol` from the options, with it, and the codebooks.
  std::function<std::vector<double>(Points_view)> custom_weighting{};
  /// Refuses a batch that comes without weights, for features that a model downstream has learnt with weights.
  bool needs_weights = false;
  /// On more points than its sample holds, k-means also stops after a step that lowers the distortion by less than so
  /// many times `tolerance`, as a share. A step over all the points must gain up to 20 times that.
  double min_gain = 10;
};

/// What Atol learns for one position.
struct Codebook {
  std::size_t columns = 0;  ///< Its number of features. Those past the last centre are always 0.
  /// Learnt centres are sorted, with the last coordinate as the main key. Those that started as given centres with a
  /// bandwidth each keep their order, and so do those of a stream from one part to the next.
  Points centers;
  std::vector<double> bandwidths;  ///< One a centre.
  std::vector<double> masses;      ///< The weight that each centre has stood for so far, which `partial_fit` builds on.
  double diameter = 0;             ///< Of the points so far, while the centres are all in one place.
};

/// A view of measures: a row per sample, and a column per position, such as a homology dimension.
class Samples : public Matrix_view<Measure> {
 public:
  using Matrix_view<Measure>::Matrix_view;
  Samples(const Matrix<Measure>& table) : Matrix_view<Measure>(table) {}
  /// Samples of one measure each.
  Samples(const std::vector<Measure>& measures) : Matrix_view<Measure>(measures.data(), measures.size(), 1) {}
  /// Keeps a temporary table, which a view would outlive.
  Samples(Matrix<Measure>&& table) : Samples(std::make_shared<const Matrix<Measure>>(std::move(table))) {}
  /// Likewise.
  Samples(std::vector<Measure>&& measures)
      : Samples(std::make_shared<const std::vector<Measure>>(std::move(measures))) {}

 private:
  template <class Table>
  explicit Samples(const std::shared_ptr<const Table>& table) : Samples(*table) {
    owner_ = table;
  }

  std::shared_ptr<const void> owner_;
};

/// Views of a table of point sets, such as the diagrams of `heat_kernel_persistence`, which must outlive them.
Matrix<Measure> as_measures(const Matrix<Points>& table);
/// The same for a temporary table, which the measures keep alive.
Matrix<Measure> as_measures(Matrix<Points>&& table);
/// Likewise.
inline Matrix<Measure> as_measures(const Matrix<Points>&& table) { return as_measures(Matrix<Points>(table)); }

/// Turns measures into short vectors: the mass that lies near each of a few learnt centres (Royer et al., 2021).
///
/// Points with an infinite coordinate add to no feature. A fitted object may be used from several threads at once.
class Atol {
 public:
  explicit Atol(Atol_options options = {});
  /// A fitted model, from its codebooks.
  Atol(Atol_options options, std::vector<Codebook> codebooks);

  /// Learns a codebook for each position. For samples that do not fit in one place, see `Atol_fitting`.
  Atol& fit(const Samples& samples, const Execution& execution = {});
  /// Goes on with MacQueen's quantiser over one more part of a stream, in constant memory.
  Atol& partial_fit(const Samples& samples, const Execution& execution = {});
  /// A row per sample, with the features of the first position, then of the next.
  Matrix<double> transform(const Samples& samples, const Execution& execution = {}) const;

  /// For each position, the sums for one step of Lloyd's iteration from the present centres.
  std::vector<Cell_sums> cell_sums(const Samples& samples, const Execution& execution = {}) const;

  const Atol_options& options() const { return options_; }
  /// Throws `std::logic_error` before fitting.
  const std::vector<Codebook>& codebooks() const;
  std::size_t num_features() const;

  /// The text of a model file; see `save`.
  std::string to_json(std::string_view notes = "{}") const;
  /// The model in a model file's text; see `load`.
  static Atol from_json(std::string_view text);

 private:
  struct Fitted;
  const Fitted& fitted() const;
  void adopt(std::vector<Codebook> codebooks);

  Atol_options options_;
  std::shared_ptr<const Fitted> fitted_;
};

/// Each point's contrast with each centre: a row per point and a column per centre.
Matrix<double> contrast_values(Points_view points, const Codebook& codebook, Contrast contrast,
                               const Execution& execution = {});

}  // namespace Gudhi::ext

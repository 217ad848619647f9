#pragma once

#include <gudhi_ext/atol.h>
#include <gudhi_ext/summary.h>

namespace Gudhi::ext {

/// The settings of `Diagram_atol`. The defaults give 100 features a diagram.
struct Diagram_atol_options {
  static constexpr std::size_t max_columns = 100'000;  ///< Of one diagram. More are refused.
  static constexpr std::size_t essential_columns = 4;  ///< Of one diagram.

  std::size_t n_centers = 12;          ///< For each position.
  std::vector<double> scales{1.5, 9};  ///< Each centre is read at these multiples of its adaptive bandwidth.
  bool essential = true;               ///< Whether the classes that never die get features.
  std::uint64_t seed = 0;              ///< Fixes every random choice.
};

/// What a feature gathers of the bars around its centre. A bar's nearness is its Gaussian contrast, and its length is
/// measured in median bandwidths of its position, so that no feature depends on the filtration's unit.
enum class Statistic : std::uint8_t {
  count,        ///< The sum of the nearnesses.
  persistence,  ///< The sum of nearness times length.
  share,        ///< That sum, over the diagram's total length.
  longest,      ///< The greatest nearness times length.
  essential,    ///< The sum of the nearnesses of the births of the classes that never die.
  unused,       ///< Always 0: training had too few distinct points for this column.
};

/// What one column of `Diagram_atol` measures.
struct Diagram_feature {
  std::size_t position = 0;                 ///< Of its diagram in a sample.
  Statistic statistic = Statistic::unused;  ///< See `Statistic`.
  std::vector<double> center{};             ///< (birth, death), or a birth alone for essential classes.
  double scale = 0;                         ///< The multiple of the centre's adaptive bandwidth.
  double bandwidth = 0;                     ///< With the scale in it.
};

/// Atol for persistence diagrams, in one configuration that needs no tuning.
///
/// A measure has (birth, death) rows, or is a column of the births of essential classes. Points on the diagonal count
/// for nothing, and weights are multiplicities. A fitted object may be used from several threads at once.
class Diagram_atol {
 public:
  explicit Diagram_atol(Diagram_atol_options options = {});

  /// Learns the centres of each position.
  Diagram_atol& fit(const Samples& samples, const Execution& execution = {});
  /// For samples that lie in parts: what a fit needs to know of one part.
  Summary summarise(const Samples& part, const Execution& execution = {}) const;
  /// Learns from the sum of all the parts' summaries. While their sketches hold every point, the result is the same.
  Diagram_atol& fit(const Summary& total, const Execution& execution = {});
  /// A row per sample, with the features of the first position, then of the next.
  Matrix<double> transform(const Samples& samples, const Execution& execution = {}) const;
  /// A row for each point of one sample, diagram after diagram. The columns add up to the sample's features.
  Matrix<double> contributions(std::span<const Measure> sample, const Execution& execution = {}) const;

  const Diagram_atol_options& options() const { return options_; }
  /// An entry for each column. Throws `std::logic_error` before fitting, as the next one does.
  std::vector<Diagram_feature> features() const;
  std::size_t num_positions() const;

  /// The text of a model file; see `save`.
  std::string to_json(std::string_view notes = "{}") const;
  /// The model in a model file's text; see `load`.
  static Diagram_atol from_json(std::string_view text);

 private:
  struct Fitted;
  const Fitted& fitted() const;
  void adopt(Atol bars, Atol births);

  Diagram_atol_options options_;
  std::shared_ptr<const Fitted> fitted_;
};

}  // namespace Gudhi::ext

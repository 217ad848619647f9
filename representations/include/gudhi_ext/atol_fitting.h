#pragma once

#include <gudhi_ext/atol.h>
#include <gudhi_ext/summary.h>

namespace Gudhi::ext {

class Job;

/// What one round of an `Atol_fitting` asks of the samples. It is small, and may be sent to where they lie.
struct Atol_round {
  /// What a position needs.
  enum class Need : std::uint8_t {
    nothing,         ///< It is finished.
    sketch,          ///< A `Sketch` that is fine enough for `n_centers`.
    cell_sums,       ///< The sums around `centers`, for a step of Lloyd's iteration.
    farthest_point,  ///< The point farthest from the one centre, for a lone centre's bandwidth.
    outer_points,    ///< The points at `radius` from the one centre or farther, likewise.
  };
  /// What is asked of one position.
  struct Question {
    Need need = Need::sketch;   ///< See `Need`.
    bool is_for_all = true;     ///< Whether every sample counts, or only the `chosen` ones.
    std::size_t n_centers = 0;  ///< See `Need`.
    Points centers{};           ///< Likewise.
    double radius = 0;          ///< Likewise.
  };

  /// The answers of the samples from number `first` on.
  Summary summarise(const Samples& part, std::size_t first, const Execution& execution = {}) const;

  Atol_options weighing{};            ///< Only the options about weights count.
  std::vector<bool> chosen{};         ///< For each sample, whether it is in the calibration fraction; or none.
  std::vector<Question> questions{};  ///< One for each position.
};

/// The state of a fit, for samples that lie in parts, on disk or on several machines. `Atol::fit` drives it too.
///
/// Until it is done, add up the `round()`'s summaries of all the parts, in their order, and `advance` by the total.
/// While the sketches hold every point, the result is that of `Atol::fit`. Past that, the quantiser runs on the
/// sketches, and Lloyd's iteration goes on over all the points; a custom quantiser always gets them all.
class Atol_fitting {
 public:
  /// For so many samples in all, of so many measures each.
  Atol_fitting(Atol_options options, std::size_t samples, std::size_t positions);

  bool is_done() const;
  const Atol_round& round() const { return round_; }
  void advance(const Summary& total, const Execution& execution = {});
  /// Throws `std::logic_error` until the fit is done.
  Atol model() const;

 private:
  struct Position {
    Codebook codebook;
    Sketch sketch;  // kept only if it is thinned, when it is small and owns its points
    std::size_t steps = 0;
    bool has_only_infinite_points = false;
  };

  void start(std::size_t position, const Sketch& sketch, Job& job);
  void step(std::size_t position, const Cell_sums& sums, Job& job);
  void widen(std::size_t position, const Sketch& outer, Job& job);
  void conclude(std::size_t position, Job& job);

  Atol_options options_;
  std::size_t samples_;
  Atol_round round_;
  std::vector<Position> positions_;
};

}  // namespace Gudhi::ext

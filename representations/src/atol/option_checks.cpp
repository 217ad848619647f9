#include "representations/src/atol/option_checks.h"

#include "common/src/containers/one_or_each.h"
#include "common/src/runtime/errors.h"
#include "representations/src/atol/calibration.h"
#include "representations/src/atol/contrast.h"

namespace Gudhi::ext {

void check_bandwidths(std::span<const double> bandwidths) {
  for (double bandwidth : bandwidths) {
    require(bandwidth >= min_bandwidth && bandwidth <= max_bandwidth, "bandwidths must be positive, from ",
            min_bandwidth, " to ", max_bandwidth, "; got ", bandwidth);
  }
}

void check_center_count(std::size_t count) {
  require(count >= 1 && count <= Atol_options::max_centers, "n_centers must be between 1 and the limit of ",
          Atol_options::max_centers, "; got ", count);
}

void check_options(const Atol_options& options) {
  check_center_count(options.n_centers);
  for (std::size_t count : options.n_centers_by_position) check_center_count(count);
  require(options.bandwidth_scale > 0 && options.bandwidth_scale < infinity,
          "bandwidth_scale must be positive and finite; got ", options.bandwidth_scale);
  require(options.persistence_power >= 0 && options.persistence_power < infinity,
          "persistence_power must be finite and not negative; got ", options.persistence_power);
  require(!options.custom_weighting || options.weighting == Weighting::custom,
          "custom_weighting needs Weighting::custom");
  require(options.calibration_fraction > 0 && options.calibration_fraction <= 1,
          "calibration_fraction must be in (0, 1]; got ", options.calibration_fraction);
  require(options.tolerance >= 0 && options.tolerance < infinity, "the tolerance must be finite and not negative; got ",
          options.tolerance);
  require(options.min_gain >= 0, "min_gain must not be negative; got ", options.min_gain);
  for (const Points& centers : options.given_centers) {
    if (centers.rows() > 0) check_center_count(centers.rows());
    require_coordinates(used_centers(centers), "the given centres");
  }
  for (std::vector<double> bandwidths : options.bandwidths) {
    std::erase(bandwidths, 0);  // those of unused columns
    check_bandwidths(bandwidths);
  }
}

void check_fit(std::size_t samples, std::size_t positions, const Atol_options& options) {
  require(samples > 0 && positions > 0, "cannot fit Atol on no samples");
  if (!options.n_centers_by_position.empty())
    require_one_or_each(options.n_centers_by_position, "values of n_centers", positions, "measures a sample");
  if (!options.given_centers.empty())
    require_one_or_each(options.given_centers, "sets of centres", positions, "measures a sample");
  if (!options.bandwidths.empty())
    require_one_or_each(options.bandwidths, "lists of bandwidths", positions, "measures a sample");
  const Quantiser quantiser = options.quantiser;
  require(quantiser != Quantiser::given || !options.given_centers.empty(), "no centres are given");
  require(quantiser != Quantiser::custom || options.custom_quantiser, "no custom quantiser is given");
  require(options.given_centers.empty() || (quantiser != Quantiser::grid && quantiser != Quantiser::custom),
          "only Lloyd's and MacQueen's quantisers can start from given centres");
}

}  // namespace Gudhi::ext

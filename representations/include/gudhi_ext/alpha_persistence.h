#pragma once

#include <gudhi_ext/execution.h>
#include <gudhi_ext/matrix.h>

namespace Gudhi::ext {

/// The settings of `alpha_persistence`.
struct Alpha_options {
  std::vector<int> homology_dimensions{0, 1};  ///< One diagram for each.
  bool squared = true;                         ///< Squared radii, as GUDHI gives by default, or radii.
};

/// Persistence diagrams of clouds in R^2 or R^3, through GUDHI's alpha complex: a row per cloud and a column per
/// homology dimension. A diagram's rows are (birth, death), sorted; a class that never dies has an infinite death.
Matrix<Points> alpha_persistence(std::span<const Points_view> clouds, const Alpha_options& options = {},
                                 const Execution& execution = {});

}  // namespace Gudhi::ext

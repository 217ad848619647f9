#pragma once

#include <gudhi_ext/execution.h>
#include <gudhi_ext/matrix.h>

#include <optional>

namespace Gudhi::ext {

/// The order in which the pixels of an image appear.
///
/// All but the first two sweep the foreground: its pixels appear at their distance from where the sweep starts, in
/// pixels, and the background appears one step after the sweep has crossed the image. From a corner, that distance is
/// rows plus columns.
enum class Filtration : std::uint8_t {
  sublevel,      ///< By value.
  superlevel,    ///< By minus the value.
  top,           ///< From the first row.
  bottom,        ///< From the last row.
  left,          ///< From the first column.
  right,         ///< From the last column.
  top_left,      ///< From that corner.
  top_right,     ///< Likewise.
  bottom_left,   ///< Likewise.
  bottom_right,  ///< Likewise.
  center,        ///< Outwards from the middle.
};

/// The settings of `image_persistence`.
struct Image_options {
  /// Two diagrams for each.
  std::vector<Filtration> filtrations{Filtration::sublevel, Filtration::superlevel, Filtration::top,
                                      Filtration::bottom,   Filtration::left,       Filtration::right};
  /// Greater values are foreground. By default, midway between each image's least and greatest, or 0 if those are
  /// equal.
  std::optional<double> threshold{};
};

/// Cubical persistence of grey images of any sizes, by GUDHI: a row per image, with the diagrams of dimensions 0 and 1
/// for each filtration. A diagram's rows are (birth, death), sorted; the class that never dies has an infinite death.
Matrix<Points> image_persistence(std::span<const Matrix_view<double>> images, const Image_options& options = {},
                                 const Execution& execution = {});

}  // namespace Gudhi::ext

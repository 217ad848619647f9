#pragma once

#include <gudhi_ext/cell_sums.h>
#include <gudhi_ext/measure.h>

namespace Gudhi::ext {

/// Stands for the measures of many samples. It holds them as they are while they are small, and then a weighted sample
/// of their points that has the outliers and the same bounding box.
struct Sketch {
  std::size_t centers = 0;          ///< It is fine enough to place so many. With 0, it is never thinned.
  std::vector<Measure> measures{};  ///< With their weights settled.
  bool is_thinned = false;          ///< Whether it has become a sample.
};

/// What a fit needs to know of some samples, in a size that does not grow with them. It owns its data.
struct Summary {
  /// Adds the summary of the samples that come next, which must answer the same question.
  Summary& operator+=(const Summary& next);

  std::size_t samples = 0;         ///< How many it stands for.
  std::vector<Sketch> sketches{};  ///< One for each codebook.
  std::vector<Cell_sums> sums{};   ///< One for each codebook, or none.
};

}  // namespace Gudhi::ext

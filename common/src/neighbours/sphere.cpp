#include "common/src/neighbours/sphere.h"

#include "common/src/numeric/geometry.h"
#include "common/src/runtime/errors.h"

namespace Gudhi::ext {

double scale_to_sphere(std::span<double> entries, std::size_t dimension, Distance distance, std::size_t row) {
  const auto count = static_cast<double>(dimension);
  double largest = 0;
  for (double entry : entries) largest = std::max(largest, std::abs(entry));
  require(largest > 0, "row ", row,
          " is all zeros, so it has no direction; drop such rows, or use the Euclidean metric");
  for (double& entry : entries) entry /= largest;  // or their squares might vanish

  const double mean =
      distance == Distance::correlation ? sum_of(entries.size(), [&](std::size_t i) { return entries[i]; }) / count : 0;
  const double absent = count - static_cast<double>(entries.size());
  const double length = std::sqrt(sum_of(entries.size(), [&](std::size_t i) { return square(entries[i] - mean); }) +
                                  absent * square(mean));
  require(length > 1e-14 * std::sqrt(count), "row ", row,
          " is constant, so it has no correlation with any other; drop such rows");
  // Rows of one direction are to come out equal, and not a round-off apart.
  const auto on_grid = [&](double value) { return std::round(value / length * 0x1p36) * 0x1p-36; };
  for (double& entry : entries) entry = on_grid(entry - mean) + on_grid(mean);
  return on_grid(mean);
}

Points on_sphere(Points_view points, Distance distance, std::size_t first_row) {
  Points scaled(points);
  for (std::size_t row = 0; row < scaled.rows(); ++row) {
    const double shift = scale_to_sphere(scaled[row], scaled.cols(), distance, first_row + row);
    for (double& value : scaled[row]) value -= shift;
  }
  return scaled;
}

}  // namespace Gudhi::ext

#pragma once

#include <gudhi_ext/atol.h>

namespace Gudhi::ext {

// Points go to the kernel in runs that are short enough to stay in cache, and to be summed in single precision.
inline constexpr std::size_t contrast_run = 128;

// The squares of these, and of their inverses, are finite.
inline constexpr double min_bandwidth = 1e-150, max_bandwidth = 1e150;

// A codebook with one centre per SIMD lane.
template <class T>
struct Centre_lanes {
  Matrix<T> coordinates;  // one axis a row, padded to whole vectors
  Matrix<T> remainders;   // what rounding the coordinates to single precision lost
  std::vector<T> scales;  // of squared distances: one over the squared bandwidth, with the contrast's base changed to 2
  std::size_t count = 0;
};

// For the indicator in many dimensions, where a point is out of the reach of nearly every centre.
struct Centre_reaches {
  Matrix<float> coordinates;   // times -2, one axis a row, padded to whole strips
  std::vector<float> offsets;  // squared norm less squared reach, rounded down; infinite in the padding
  float shrink = 0;            // of a point's squared norm, likewise
  Points centers;
};

// At most `contrast_run` points of a diagram.
struct Bars {
  const double *points, *weights, *lengths;
  std::size_t count;
};

// For each centre: the sum of weight times contrast, the same times length, and the greatest contrast times length.
struct Bar_sums {
  double *count, *persistence, *longest;
};

class Contrast_sums {
 public:
  Contrast_sums(const Codebook& codebook, Contrast contrast);

  // Adds, to each centre's feature, the weighted contrasts of the measure's points from `begin` to `end`.
  void add(const Measure& measure, std::size_t begin, std::size_t end, double* features) const;
  // The contrast must be the Gaussian.
  void add_bars(const Bars& bars, const Bar_sums& sums) const;

 private:
  Contrast contrast_;
  Centre_lanes<double> doubles_;
  Centre_lanes<float> floats_;  // no centres if they are out of single precision's range
  Centre_reaches reaches_;      // likewise, or if they would not pay
};

}  // namespace Gudhi::ext

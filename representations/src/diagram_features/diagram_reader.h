#pragma once

#include <gudhi_ext/diagram_atol.h>

#include "common/src/containers/pool.h"
#include "representations/src/atol/contrast.h"

namespace Gudhi::ext {

// A few columns cover all the births, so neighbouring kernels must overlap.
inline constexpr double birth_scale = 2;

// The median bandwidth, in which lengths are measured.
double unit_of(const Codebook& bars);

// The classes of a diagram that never die, each at its one finite coordinate.
void read_births(const Measure& diagram, Weighted_points<>& births);

// The features of the diagrams at one position. There is a block for each statistic, which has the centres at the first
// scale, then at the next. Any unused columns follow, and those of the essential classes come last.
class Diagram_reader {
 public:
  Diagram_reader(const Codebook& bars, const Codebook& births, const Diagram_atol_options& options);

  std::size_t columns() const { return columns_; }
  std::vector<Diagram_feature> features(std::size_t position) const;

  // `row` must hold zeros.
  void read(const Measure& diagram, std::span<double> row, Pulse& pulse) const;
  // A row for each point.
  Matrix<double> contributions(const Measure& diagram, Pulse& pulse) const;

 private:
  template <class T>
  std::span<T> block_of(Statistic statistic, std::span<T> row) const;
  // Adds to all the statistics but the shares, and returns the total length.
  double add(const Measure& diagram, std::span<double> row, Pulse& pulse) const;
  void set_shares(std::span<double> row, double total_length) const;

  std::vector<double> scales_;
  std::size_t columns_;
  Codebook bars_, births_;  // `bars_` has each centre once for each scale
  Contrast_sums bar_kernel_, birth_kernel_;
  double per_unit_;  // turns a length into median bandwidths
};

}  // namespace Gudhi::ext

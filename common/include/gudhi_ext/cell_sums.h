#pragma once

#include <gudhi_ext/matrix.h>

namespace Gudhi::ext {

/// What one step of Lloyd's iteration needs to know of the points nearest to each centre.
/// Sums over parts of the data, on any number of machines, add up to the sums over the whole.
struct Cell_sums {
  Cell_sums(std::size_t centers, std::size_t dimension) : masses(centers), offsets(centers, dimension) {}

  /// Adds sums that were taken around the same centres.
  Cell_sums& operator+=(const Cell_sums& other);
  /// Moves each centre to the mean of its cell, if that has points. Returns whether they have settled: whether the
  /// squared moves add up to no more than `tolerance` times the points' mean variance per axis, and a centre's squared
  /// move is on average no more than that share of the variance within the cells, which no outlier inflates.
  bool move(Points& centers, double tolerance) const;

  std::vector<double> masses;  ///< The weight in each cell.
  Points offsets;              ///< The weighted sum of point minus centre, in each cell.
  double distortion = 0;       ///< The weighted sum of the squared distances to the centres.
};

}  // namespace Gudhi::ext

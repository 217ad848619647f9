// Noise on the rows of a fit, which keeps the graphs from learning them by heart. Each function gives a deviation for
// every coordinate.
#pragma once

#include "mapper/src/spine/model/matching.h"

namespace Gudhi::ext::spine {

struct Jitter_settings {
  // The length of the noise for each unit by which the held-out error exceeds the training error, and its cap. The unit
  // is the distance to the rival at this quantile.
  double per_gap, most, quantile;
  // A class is rare once the largest has so many times its rows, and all are in a table of fewer than so many rows.
  double rare_ratio, few_rows;
  // It is blurred out to this neighbour of a row.
  std::size_t neighbour;
};

// For all rows, by how much better the graphs do on those that they have seen.
double jitter_for_gap(const Class_graphs& graphs, const Training_set& data, std::span<const Index> seen,
                      std::span<const Index> held_out, const Jitter_settings& settings, Job& job);

// For each class. A rare one has too few held-out rows to show a gap, and the others' vertices would close in around
// each of its rows; so its noise fills the room between them.
std::vector<double> jitter_for_rarity(const Training_set& data, std::span<const Index> rows,
                                      const Jitter_settings& settings, Job& job);

}  // namespace Gudhi::ext::spine

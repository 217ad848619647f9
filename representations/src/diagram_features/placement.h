// Where the centres of a position go. Plain k-means would overlook a few long bars among much noise, and would spend
// its centres on a few wild diagrams.
#pragma once

#include "common/src/containers/pool.h"

namespace Gudhi::ext {

// Some of the bars of so many diagrams, weighted to stand for them all, with more weight on the longest.
Weighted_points<> sample_bars(const Pool& bars, std::size_t diagrams, std::size_t centers, Random& random, Job& job);

// k-means, with far points drawn in.
Points robust_centers(Points_view points, std::span<const double> weights, std::size_t count, Random& random, Job& job);

}  // namespace Gudhi::ext

// The forms of a Metric_space, each in the file of its name.
#pragma once

#include "common/src/neighbours/metric_space.h"

namespace Gudhi::ext {

std::unique_ptr<Metric_space> dense_space(Points_view points, Distance distance, Job& job);
std::unique_ptr<Metric_space> sparse_space(const Sparse_view& points, Distance distance, Job& job);
std::unique_ptr<Metric_space> precomputed_space(Matrix_view<double> distances, Job& job);
// Some rows of another space, with repeats. Its neighbours are picked from `lists`, which are the whole space's, as far
// as those reach. Both must outlive it.
std::unique_ptr<Metric_space> resampled_space(const Metric_space& whole, const Neighbour_lists& lists,
                                              std::span<const Index> rows, Job& job);

// Scales the entries of row number `row` for the cosine or the correlation, so that the whole row, less the returned
// shift in every one of its `dimension` coordinates, has length 1.
double scale_to_sphere(std::span<double> entries, std::size_t dimension, Distance distance, std::size_t row);

// The points on the sphere, for the cosine or the correlation.
Points on_sphere(Points_view points, Distance distance);

}  // namespace Gudhi::ext

// The cosine and the correlation are Euclidean distances between rows that have been moved onto the unit sphere.
#pragma once

#include <gudhi_ext/cloud.h>

namespace Gudhi::ext {

// Scales the entries of row number `row`, so that the whole row, less the returned shift in every one of its
// `dimension` coordinates, has length 1.
double scale_to_sphere(std::span<double> entries, std::size_t dimension, Distance distance, std::size_t row);

// An error numbers the rows from `first_row`.
Points on_sphere(Points_view points, Distance distance, std::size_t first_row = 0);

}  // namespace Gudhi::ext

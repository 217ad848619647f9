#pragma once

#include <gudhi_ext/atol.h>

#include "common/src/containers/pool.h"

namespace Gudhi::ext {

// Given centres may end in rows at infinity, as a model's own do in Python. Those stand for unused columns.
Points_view used_centers(Points_view given);

// The codebook of one position, from checked and weighted measures of one dimension.
Codebook calibrate(std::vector<Measure> measures, std::size_t dimension, const Atol_options& options,
                   std::size_t position, Job& job);

// The same for one more part of a stream, given the codebook so far, which has no columns at the start.
Codebook calibrate_further(Codebook codebook, std::vector<Measure> measures, std::size_t dimension,
                           const Atol_options& options, std::size_t position, Job& job);

}  // namespace Gudhi::ext

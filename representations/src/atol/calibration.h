#pragma once

#include <gudhi_ext/atol.h>

#include "common/src/containers/pool.h"

namespace Gudhi::ext {

std::size_t n_centers_at(const Atol_options& options, std::size_t position);

// Given centres may end in rows at infinity, as a model's own do in Python. Those stand for unused columns.
Points_view used_centers(Points_view given);

// The codebook of one position, without its bandwidths, under any quantiser but MacQueen's.
Codebook place_centers(const Pool& pool, const Atol_options& options, std::size_t position, Job& job);

// Sorts the centres, merges those in one place, and gives them their bandwidths.
void finish_codebook(Codebook& codebook, const Pool& pool, const Atol_options& options, std::size_t position, Job& job);

// The finished codebook after one more part of a stream, given that so far, which has no columns at the start.
Codebook calibrate_further(Codebook codebook, std::vector<Measure> measures, std::size_t dimension,
                           const Atol_options& options, std::size_t position, Job& job);

}  // namespace Gudhi::ext

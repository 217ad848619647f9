#pragma once

#include <gudhi_ext/atol.h>

namespace Gudhi::ext {

void check_bandwidths(std::span<const double> bandwidths);
void check_center_count(std::size_t count);
void check_options(const Atol_options& options);

// What a fit asks of the options beyond that.
void check_fit(std::size_t samples, std::size_t positions, const Atol_options& options);

}  // namespace Gudhi::ext

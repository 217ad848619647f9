// Chebyshev's series for a dense component, by products of whole matrices.
//
// The eigenvalue 1 of N has a known eigenvector, the roots of the degrees, and is taken out. A dense graph's other
// eigenvalues mostly lie within a far smaller radius, on which the series is short.
#pragma once

#include "common/src/runtime/job.h"
#include "representations/src/heat/twin_quotient.h"

namespace Gudhi::ext {

// The diagonal of exp(-t L) at each time, to within `error`; or nothing for a time that would take too many products.
std::vector<std::vector<double>> dense_heat_diagonals(const Component& component, std::span<const double> times,
                                                      double error, Job& job);

}  // namespace Gudhi::ext

#pragma once

#include "representations/src/heat/twin_quotient.h"

namespace Gudhi::ext {

// The diagonal of exp(-t (I - N)) on the connected block of rows from `begin` to `end`, by a dense eigendecomposition:
// a row per matrix row and a column per time.
Matrix<double> heat_diagonal_by_eigenvectors(const Twin_quotient& quotient, Index begin, Index end,
                                             std::span<const double> times);

}  // namespace Gudhi::ext

#pragma once

#include <functional>

#include "common/src/numeric/geometry.h"

namespace Gudhi::ext {

using Symmetric_operator = std::function<std::vector<double>(Point)>;

struct Lanczos_options {
  std::size_t max_steps;
  double tolerance;  // on the residual, as a share of the eigenvalue
};

struct Eigenpair {
  double value = 0;
  std::vector<double> vector;  // of length 1, or all 0 if there is no room for one
};

// The largest eigenvalue of an operator on the complement of the orthonormal rows of `known`, by Lanczos's iteration.
Eigenpair leading_eigenpair(const Symmetric_operator& multiply, std::vector<double> start, Points_view known,
                            const Lanczos_options& options);

// An eigenvector has no sign of its own, so its entry of largest size is made positive.
void fix_sign(std::span<double> values);

}  // namespace Gudhi::ext

#pragma once

#include <gudhi_ext/matrix.h>

#include "common/src/runtime/job.h"

namespace Gudhi::ext {

// A square matrix of zeros, padded to the whole tiles that symmetric_product needs.
Matrix<double> padded_square(std::size_t size);

// The product of two symmetric matrices that commute, which is symmetric, and so takes half the work. Unlike
// `multiply`, this fuses its operations, and SIMD targets differ by round-off.
Matrix<double> symmetric_product(const Matrix<double>& left, const Matrix<double>& right, std::size_t size, Job& job);

}  // namespace Gudhi::ext

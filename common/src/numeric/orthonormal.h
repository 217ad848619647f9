#pragma once

#include <gudhi_ext/matrix.h>

namespace Gudhi::ext {

// The transpose of `left` times `right`, both of many rows.
Matrix<double> cross_product(Matrix_view<double> left, Matrix_view<double> right);

struct Eigenvectors {
  std::vector<double> values;  // decreasing
  Matrix<double> vectors;      // one a column
};

// Those of a Gram matrix, less the ones that round-off could have made. The first is always kept.
Eigenvectors eigenvectors_of(Matrix_view<double> gram);

// Columns that span what these do, orthonormal to a few digits, and to all after a second call. Zeros give one column
// of zeros.
Matrix<double> orthonormalised(Matrix_view<double> columns);

}  // namespace Gudhi::ext

// exp(-tL) = sum of c_k T_k(N), with N = I - L, Chebyshev's polynomials T_k, and c_k = (2 - [k = 0]) exp(-t) I_k(t).
// The spectrum of N lies in [-1, 1], where |T_k| <= 1, and the c_k are positive. So cutting the series moves no entry
// by more than the sum of the coefficients left out.
#pragma once

#include "common/src/runtime/job.h"
#include "representations/src/heat/twin_quotient.h"

namespace Gudhi::ext {

// The coefficients, up to where the rest add up to less than `error`.
std::vector<double> heat_series(double time, double error);

// Diagonal entries of T_k(N), for a block of rows at a time. Step k touches only the rows within k hops of the block.
class Chebyshev_moments {
 public:
  static constexpr std::size_t block = 32;
  static constexpr double work_of_row = 4;  // beside its entries, in the work of one entry

  // Row k of the result holds T_k(N)[i, i] for i from `begin` to `end`, for every k up to 2 * steps.
  const Matrix<double>& compute(const Sparse_matrix& matrix, Index begin, Index end, std::size_t steps, Job& job);

  // What compute() would go through, in entries.
  double work_of(const Sparse_matrix& matrix, Index begin, Index end, std::size_t steps);

  struct alignas(64) Row : std::array<double, block> {};

 private:
  void start_from(const Sparse_matrix& matrix, Index begin, Index end);
  void reach_further(const Sparse_matrix& matrix, std::size_t from);
  std::span<const Index> rows_to_visit();

  std::vector<Row> previous_, current_;  // all zero between calls
  std::vector<Index> reached_, in_order_;
  std::vector<std::uint8_t> is_reached_;
  Matrix<double> moments_{0, block};
};

}  // namespace Gudhi::ext

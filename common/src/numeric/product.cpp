#include "common/src/numeric/product.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/src/numeric/product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace Gudhi::ext::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Four rows and two vectors of columns at a time. At the matrix's edges, tiles overlap and compute some entries twice.
template <std::size_t max_lanes>
HWY_INLINE void multiply_in_tiles(Matrix_view<double> left, Matrix_view<double> right, double* out) {
  const hn::CappedTag<double, max_lanes> tag;
  const std::size_t width = hn::Lanes(tag), cols = right.cols();
  for (std::size_t first = 0; first < left.rows(); first += 4) {
    const auto row = [&](std::size_t i) { return std::min(first + i, left.rows() - 1); };
    const double *in0 = left[row(0)].data(), *in1 = left[row(1)].data();
    const double *in2 = left[row(2)].data(), *in3 = left[row(3)].data();
    for (std::size_t start = 0; start < cols; start += 2 * width) {
      const std::size_t a = std::min(start, cols - width), b = std::min(start + width, cols - width);
      auto a0 = hn::Zero(tag), a1 = a0, a2 = a0, a3 = a0, b0 = a0, b1 = a0, b2 = a0, b3 = a0;
      for (std::size_t k = 0; k < right.rows(); ++k) {
        const auto at_a = hn::LoadU(tag, right[k].data() + a), at_b = hn::LoadU(tag, right[k].data() + b);
        a0 = hn::Add(a0, hn::Mul(hn::Set(tag, in0[k]), at_a));
        b0 = hn::Add(b0, hn::Mul(hn::Set(tag, in0[k]), at_b));
        a1 = hn::Add(a1, hn::Mul(hn::Set(tag, in1[k]), at_a));
        b1 = hn::Add(b1, hn::Mul(hn::Set(tag, in1[k]), at_b));
        a2 = hn::Add(a2, hn::Mul(hn::Set(tag, in2[k]), at_a));
        b2 = hn::Add(b2, hn::Mul(hn::Set(tag, in2[k]), at_b));
        a3 = hn::Add(a3, hn::Mul(hn::Set(tag, in3[k]), at_a));
        b3 = hn::Add(b3, hn::Mul(hn::Set(tag, in3[k]), at_b));
      }
      hn::StoreU(a0, tag, out + row(0) * cols + a);
      hn::StoreU(b0, tag, out + row(0) * cols + b);
      hn::StoreU(a1, tag, out + row(1) * cols + a);
      hn::StoreU(b1, tag, out + row(1) * cols + b);
      hn::StoreU(a2, tag, out + row(2) * cols + a);
      hn::StoreU(b2, tag, out + row(2) * cols + b);
      hn::StoreU(a3, tag, out + row(3) * cols + a);
      hn::StoreU(b3, tag, out + row(3) * cols + b);
    }
  }
}

void multiply_dense(Matrix_view<double> left, Matrix_view<double> right, double* out) {
  if (right.cols() >= 8) return multiply_in_tiles<8>(left, right, out);
  if (right.cols() >= 2) return multiply_in_tiles<2>(left, right, out);
  multiply_in_tiles<1>(left, right, out);
}

// Four vectors of columns at a time, which overlap likewise.
template <std::size_t max_lanes>
HWY_INLINE void multiply_in_strips(std::span<const Sparse_entry> row, Matrix_view<double> right, double* out) {
  const hn::CappedTag<double, max_lanes> tag;
  const std::size_t width = hn::Lanes(tag), cols = right.cols();
  for (std::size_t start = 0; start < cols; start += 4 * width) {
    const auto column = [&](std::size_t i) { return std::min(start + i * width, cols - width); };
    const std::size_t at0 = column(0), at1 = column(1), at2 = column(2), at3 = column(3);
    auto sum0 = hn::Zero(tag), sum1 = sum0, sum2 = sum0, sum3 = sum0;
    for (const Sparse_entry& entry : row) {
      const auto factor = hn::Set(tag, entry.value);
      const double* in = right[entry.place].data();
      sum0 = hn::Add(sum0, hn::Mul(factor, hn::LoadU(tag, in + at0)));
      sum1 = hn::Add(sum1, hn::Mul(factor, hn::LoadU(tag, in + at1)));
      sum2 = hn::Add(sum2, hn::Mul(factor, hn::LoadU(tag, in + at2)));
      sum3 = hn::Add(sum3, hn::Mul(factor, hn::LoadU(tag, in + at3)));
    }
    hn::StoreU(sum0, tag, out + at0);
    hn::StoreU(sum1, tag, out + at1);
    hn::StoreU(sum2, tag, out + at2);
    hn::StoreU(sum3, tag, out + at3);
  }
}

void multiply_sparse(std::span<const Sparse_entry> row, Matrix_view<double> right, double* out) {
  if (right.cols() >= 8) return multiply_in_strips<8>(row, right, out);
  if (right.cols() >= 2) return multiply_in_strips<2>(row, right, out);
  multiply_in_strips<1>(row, right, out);
}

}  // namespace Gudhi::ext::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace Gudhi::ext {
namespace {
HWY_EXPORT(multiply_dense);
HWY_EXPORT(multiply_sparse);
}  // namespace

void multiply(Matrix_view<double> left, Matrix_view<double> right, double* out) {
  HWY_DYNAMIC_DISPATCH(multiply_dense)(left, right, out);
}

void multiply(std::span<const Sparse_entry> row, Matrix_view<double> right, double* out) {
  HWY_DYNAMIC_DISPATCH(multiply_sparse)(row, right, out);
}

}  // namespace Gudhi::ext
#endif

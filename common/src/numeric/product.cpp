#include "common/src/numeric/product.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/src/numeric/product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace Gudhi::ext::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Four rows at a time. At the matrix's edges, tiles overlap and compute some entries twice.
template <std::size_t max_lanes>
HWY_INLINE void multiply_in_tiles(Matrix_view<double> left, Matrix_view<double> right, double* out) {
  const hn::CappedTag<double, max_lanes> tag;
  const std::size_t width = hn::Lanes(tag), cols = right.cols();
  for (std::size_t first = 0; first < left.rows(); first += 4) {
    const auto row = [&](std::size_t i) { return std::min(first + i, left.rows() - 1); };
    const double *in0 = left[row(0)].data(), *in1 = left[row(1)].data();
    const double *in2 = left[row(2)].data(), *in3 = left[row(3)].data();
    for (std::size_t start = 0; start < cols; start += width) {
      const std::size_t col = std::min(start, cols - width);
      auto sum0 = hn::Zero(tag), sum1 = sum0, sum2 = sum0, sum3 = sum0;
      for (std::size_t k = 0; k < right.rows(); ++k) {
        const auto factor = hn::LoadU(tag, right[k].data() + col);
        sum0 = hn::Add(sum0, hn::Mul(hn::Set(tag, in0[k]), factor));
        sum1 = hn::Add(sum1, hn::Mul(hn::Set(tag, in1[k]), factor));
        sum2 = hn::Add(sum2, hn::Mul(hn::Set(tag, in2[k]), factor));
        sum3 = hn::Add(sum3, hn::Mul(hn::Set(tag, in3[k]), factor));
      }
      hn::StoreU(sum0, tag, out + row(0) * cols + col);
      hn::StoreU(sum1, tag, out + row(1) * cols + col);
      hn::StoreU(sum2, tag, out + row(2) * cols + col);
      hn::StoreU(sum3, tag, out + row(3) * cols + col);
    }
  }
}

void multiply_any(Matrix_view<double> left, Matrix_view<double> right, double* out) {
  if (right.cols() >= 8) return multiply_in_tiles<8>(left, right, out);
  if (right.cols() >= 2) return multiply_in_tiles<2>(left, right, out);
  multiply_in_tiles<1>(left, right, out);
}

}  // namespace Gudhi::ext::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace Gudhi::ext {
namespace {
HWY_EXPORT(multiply_any);
}  // namespace

void multiply(Matrix_view<double> left, Matrix_view<double> right, double* out) {
  HWY_DYNAMIC_DISPATCH(multiply_any)(left, right, out);
}

}  // namespace Gudhi::ext
#endif

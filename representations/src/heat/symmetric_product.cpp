#include "representations/src/heat/symmetric_product.h"

#include <hwy/aligned_allocator.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "representations/src/heat/symmetric_product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace Gudhi::ext::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// The columns from `begin` to `end` of the product's first rows, in tiles of four rows and three vectors.
void multiply_strip(const Matrix<double>& left, const Matrix<double>& right, std::size_t size, std::size_t begin,
                    std::size_t end, Matrix<double>& out) {
  const hn::CappedTag<double, 8> tag;
  using Vector = hn::Vec<decltype(tag)>;
  const std::size_t width = hn::Lanes(tag);
  const auto packed = hwy::AllocateAligned<double>(3 * width * size);
  for (std::size_t column = begin; column < std::min(end, size); column += 3 * width) {
    for (std::size_t k = 0; k < size; ++k) std::copy_n(&right[k][column], 3 * width, &packed[3 * width * k]);
    for (std::size_t row = 0; row < std::min(end, size); row += 4) {
      Vector a0 = hn::Zero(tag), a1 = a0, a2 = a0, a3 = a0, b0 = a0, b1 = a0, b2 = a0, b3 = a0;
      Vector c0 = a0, c1 = a0, c2 = a0, c3 = a0;
      const double* HWY_RESTRICT factors = left[row].data();
      const double* HWY_RESTRICT strip = packed.get();
      const std::size_t stride = left.cols();
      for (std::size_t k = 0; k < size; ++k, strip += 3 * width) {
        const Vector at_a = hn::Load(tag, strip), at_b = hn::Load(tag, strip + width);
        const Vector at_c = hn::Load(tag, strip + 2 * width);
        const auto add = [&](std::size_t i, Vector& a, Vector& b, Vector& c) HWY_ATTR {
          const Vector factor = hn::Set(tag, factors[i * stride + k]);
          a = hn::MulAdd(factor, at_a, a);
          b = hn::MulAdd(factor, at_b, b);
          c = hn::MulAdd(factor, at_c, c);
        };
        add(0, a0, b0, c0);
        add(1, a1, b1, c1);
        add(2, a2, b2, c2);
        add(3, a3, b3, c3);
      }
      const auto store = [&](std::size_t i, Vector a, Vector b, Vector c) HWY_ATTR {
        hn::StoreU(a, tag, &out[row + i][column]);
        hn::StoreU(b, tag, &out[row + i][column + width]);
        hn::StoreU(c, tag, &out[row + i][column + 2 * width]);
      };
      store(0, a0, b0, c0);
      store(1, a1, b1, c1);
      store(2, a2, b2, c2);
      store(3, a3, b3, c3);
    }
  }
}

}  // namespace Gudhi::ext::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace Gudhi::ext {
namespace {

HWY_EXPORT(multiply_strip);

constexpr std::size_t strip_width = 24;

}  // namespace

Matrix<double> padded_square(std::size_t size) {
  const std::size_t padded = (size + strip_width - 1) / strip_width * strip_width;
  return {padded, padded};
}

Matrix<double> symmetric_product(const Matrix<double>& left, const Matrix<double>& right, std::size_t size, Job& job) {
  Matrix<double> out = padded_square(size);
  const std::size_t strips = out.cols() / strip_width;
  const auto fill_strip = [&](std::size_t turn) {
    const std::size_t begin = (strips - 1 - turn) * strip_width, end = begin + strip_width;  // the tallest first
    HWY_DYNAMIC_DISPATCH(multiply_strip)(left, right, size, begin, end, out);
    for (std::size_t row = 0; row < begin; ++row) {
      for (std::size_t column = begin; column < end; ++column) out[column][row] = out[row][column];
    }
  };
  job.for_each(strips, std::cref(fill_strip), size > 256);
  return out;
}

}  // namespace Gudhi::ext
#endif

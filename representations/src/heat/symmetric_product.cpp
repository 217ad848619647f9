#include "representations/src/heat/symmetric_product.h"

#include <hwy/aligned_allocator.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "representations/src/heat/symmetric_product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace Gudhi::ext::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// A strip of the product's columns, from the top to the diagonal, in tiles of four rows and three vectors.
void multiply_strip(Square left, Square right, std::size_t begin, Square out) {
  const std::size_t size = out.size, stride = Square::padded(size), end = std::min(size, begin + Square::strip);
  const hn::CappedTag<double, 8> tag;
  using Vector = hn::Vec<decltype(tag)>;
  const std::size_t width = hn::Lanes(tag);
  const auto packed = hwy::AllocateAligned<double>(3 * width * size);
  for (std::size_t column = begin; column < end; column += 3 * width) {
    for (std::size_t k = 0; k < size; ++k)
      std::copy_n(right.data + k * stride + column, 3 * width, &packed[3 * width * k]);
    for (std::size_t row = 0; row < end; row += 4) {
      Vector a0 = hn::Zero(tag), a1 = a0, a2 = a0, a3 = a0, b0 = a0, b1 = a0, b2 = a0, b3 = a0;
      Vector c0 = a0, c1 = a0, c2 = a0, c3 = a0;
      const double* HWY_RESTRICT factors = left.data + row * stride;
      const double* HWY_RESTRICT strip = packed.get();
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
        double* const first = out.data + (row + i) * stride + column;
        hn::StoreU(a, tag, first);
        hn::StoreU(b, tag, first + width);
        hn::StoreU(c, tag, first + 2 * width);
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
}  // namespace

void multiply_symmetric(Square left, Square right, Square out, Job& job) {
  const std::size_t stride = Square::padded(out.size), strips = stride / Square::strip;
  const auto fill_strip = [&](std::size_t turn) {
    const std::size_t begin = (strips - 1 - turn) * Square::strip;  // the tallest first
    HWY_DYNAMIC_DISPATCH(multiply_strip)(left, right, begin, out);
    for (std::size_t top = 0; top < begin; top += Square::strip) {
      for (std::size_t column = begin; column < begin + Square::strip; ++column) {
        for (std::size_t row = top; row < top + Square::strip; ++row)
          out.data[column * stride + row] = out.data[row * stride + column];
      }
    }
  };
  job.for_each(strips, std::cref(fill_strip), out.size > 256);
}

}  // namespace Gudhi::ext
#endif

#include "representations/src/contrast.h"

#include <numbers>

#include "common/src/pool.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "representations/src/contrast.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace Gudhi::ext::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Taylor's series of 2^r, to round-off on [-1/2, 1/2].
template <class T>
constexpr auto exp2_series = [] {
  std::array<T, sizeof(T) == sizeof(float) ? 7 : 12> series{};
  double term = 1;
  for (std::size_t k = 0; k < series.size(); ++k) {
    series[k] = static_cast<T>(term);
    term *= std::numbers::ln2 / static_cast<double>(k + 1);
  }
  return series;
}();

// 2^-y for y >= 0: half the work of Highway's Exp, which has signs, overflow and denormals to care for.
template <class Tag, class T = hn::TFromD<Tag>>
HWY_INLINE hn::Vec<Tag> exp2_of_minus(Tag tag, hn::Vec<Tag> y) {
  constexpr int mantissa_bits = std::numeric_limits<T>::digits - 1;
  constexpr T bias = std::numeric_limits<T>::max_exponent - 1;
  // Subtracting from this rounds y, and leaves the exponent field of 2^-round(y) in the low bits; 0 for the largest y.
  const auto magic = hn::Set(tag, static_cast<T>(std::uint64_t{3} << (mantissa_bits - 1)) + bias);
  y = hn::Min(y, hn::Set(tag, bias));
  const auto rounded = hn::Sub(magic, y);
  const auto r = hn::Sub(hn::Sub(magic, rounded), y);
  auto sum = hn::Set(tag, exp2_series<T>.back());
  HWY_UNROLL(12)
  for (std::size_t k = exp2_series<T>.size() - 1; k > 0; --k)
    sum = hn::MulAdd(sum, r, hn::Set(tag, exp2_series<T>[k - 1]));
  const auto exponent = hn::ShiftLeft<mantissa_bits>(hn::BitCast(hn::RebindToUnsigned<Tag>(), rounded));
  return hn::Mul(sum, hn::BitCast(tag, exponent));
}

template <class T, class Dimension, class Shape>
HWY_INLINE void sum_contrasts(const Centre_lanes<T>& centres, Dimension dimension, const T* HWY_RESTRICT points,
                              std::span<const T> weights, double* features, const Shape& shape) {
  const hn::CappedTag<T, 16> tag;
  const std::size_t stride = centres.coordinates.cols();
  for (std::size_t first = 0; first < centres.count; first += hn::Lanes(tag)) {
    const T* HWY_RESTRICT coordinates = centres.coordinates.data() + first;
    const T* HWY_RESTRICT remainders = centres.remainders.data() + first;
    const auto inverse = hn::LoadU(tag, &centres.inverse_bandwidths[first]);
    auto sum = hn::Zero(tag);
    for (std::size_t i = 0; i < weights.size(); ++i) {
      // Subtracting and scaling before squaring keeps far origins and extreme units harmless.
      auto squared = hn::Zero(tag);
      for (std::size_t axis = 0; axis < dimension; ++axis) {
        auto offset = hn::Sub(hn::Set(tag, points[i * dimension + axis]), hn::LoadU(tag, coordinates + axis * stride));
        if constexpr (std::is_same_v<T, float>) offset = hn::Sub(offset, hn::LoadU(tag, remainders + axis * stride));
        offset = hn::Mul(offset, inverse);
        squared = hn::MulAdd(offset, offset, squared);
      }
      sum = hn::MulAdd(shape(tag, squared), hn::Set(tag, weights[i]), sum);
    }
    std::array<T, 16> sums;
    hn::StoreU(sum, tag, sums.data());
    for (std::size_t i = 0; i < std::min(hn::Lanes(tag), centres.count - first); ++i) features[first + i] += sums[i];
  }
}

template <class T>
HWY_INLINE void add_contrasts(const Centre_lanes<T>& centres, Contrast contrast, const T* points,
                              std::span<const T> weights, double* features) {
  const auto sum = [&](const auto& shape) HWY_ATTR {
    const std::size_t dimension = centres.coordinates.rows();
    if (dimension != 2) return sum_contrasts(centres, dimension, points, weights, features, shape);
    sum_contrasts(centres, std::integral_constant<std::size_t, 2>{}, points, weights, features, shape);
  };
  switch (contrast) {
    case Contrast::gaussian:
      return sum([](auto tag, auto squared) HWY_ATTR { return exp2_of_minus(tag, squared); });
    case Contrast::laplacian:
      return sum([](auto tag, auto squared) HWY_ATTR { return exp2_of_minus(tag, hn::Sqrt(squared)); });
    case Contrast::indicator:
      return sum([](auto tag, auto squared) HWY_ATTR {
        return hn::Min(hn::Max(hn::Sub(hn::Set(tag, 2), hn::Sqrt(squared)), hn::Zero(tag)), hn::Set(tag, 1));
      });
  }
}

void add_doubles(const Centre_lanes<double>& centres, Contrast contrast, const double* points,
                 std::span<const double> weights, double* features) {
  add_contrasts(centres, contrast, points, weights, features);
}

void add_floats(const Centre_lanes<float>& centres, Contrast contrast, const float* points,
                std::span<const float> weights, double* features) {
  add_contrasts(centres, contrast, points, weights, features);
}

}  // namespace Gudhi::ext::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace Gudhi::ext {
namespace {

HWY_EXPORT(add_doubles);
HWY_EXPORT(add_floats);

template <class T>
Centre_lanes<T> lay_out(const Codebook& codebook, Contrast contrast) {
  const double in_base_2 = contrast == Contrast::gaussian    ? std::sqrt(std::numbers::log2e)
                           : contrast == Contrast::laplacian ? std::numbers::log2e
                                                             : 1;
  const Points& centers = codebook.centers;
  const std::size_t padded = (centers.rows() + 15) / 16 * 16;
  Centre_lanes<T> lanes{{centers.cols(), padded}, {centers.cols(), padded}, std::vector<T>(padded, 1), centers.rows()};
  for (std::size_t i = 0; i < centers.rows(); ++i) {
    lanes.inverse_bandwidths[i] = static_cast<T>(in_base_2 / codebook.bandwidths[i]);
    for (std::size_t axis = 0; axis < centers.cols(); ++axis) {
      lanes.coordinates[axis][i] = static_cast<T>(centers[i][axis]);
      lanes.remainders[axis][i] = static_cast<T>(centers[i][axis] - lanes.coordinates[axis][i]);
    }
  }
  return lanes;
}

bool fits_single_precision(double value) { return value > 1e-25 && value < 1e25; }

// Runs of points short enough to stay in cache and to be summed in single precision.
template <class T, class Kernel>
void add_in_runs(const Measure& measure, std::size_t begin, std::size_t end, const Kernel& kernel) {
  constexpr std::size_t run = 256;
  thread_local Weighted_points<T> staged;
  if (staged.points.cols() != measure.dimension()) staged = Weighted_points<T>(measure.dimension());
  for (; begin < end; begin += run) {
    const std::size_t count = copy_points(measure, begin, std::min(end, begin + run), true, staged);
    kernel(staged.points.data(), std::span<const T>(staged.weights.data(), count));
  }
}

}  // namespace

Contrast_sums::Contrast_sums(const Codebook& codebook, Contrast contrast)
    : contrast_(contrast), doubles_(lay_out<double>(codebook, contrast)) {
  const auto is_moderate = [](double value) { return std::abs(value) < 1e25; };
  if (std::ranges::all_of(codebook.centers.values(), is_moderate) &&
      std::ranges::all_of(codebook.bandwidths, fits_single_precision)) {
    floats_ = lay_out<float>(codebook, contrast);
  }
}

void Contrast_sums::add(const Measure& measure, std::size_t begin, std::size_t end, double* features) const {
  if (doubles_.count == 0 || begin == end) return;
  const bool single = std::holds_alternative<Matrix_view<float>>(measure.points) && floats_.count > 0 &&
                      measure.weights.empty() && fits_single_precision(measure.factor);
  if (single) {
    add_in_runs<float>(measure, begin, end, [&](const float* points, std::span<const float> weights) {
      HWY_DYNAMIC_DISPATCH(add_floats)(floats_, contrast_, points, weights, features);
    });
  } else {
    add_in_runs<double>(measure, begin, end, [&](const double* points, std::span<const double> weights) {
      HWY_DYNAMIC_DISPATCH(add_doubles)(doubles_, contrast_, points, weights, features);
    });
  }
}

}  // namespace Gudhi::ext
#endif

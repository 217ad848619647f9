#include "representations/src/atol/contrast.h"

#include <bit>
#include <numbers>

#include "common/src/containers/pool.h"
#include "common/src/search/packet.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "representations/src/atol/contrast.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace Gudhi::ext::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// 1 + r q(r), where q interpolates (2^r - 1) / r at Chebyshev's nodes on [-1/2, 1/2]. The relative error is below 4e-14
// in double precision, and 3e-7 in single.
template <class T>
constexpr std::array<double, 10> exp2_series{1.0,
                                             0.693147180559945,
                                             0.2402265069581303,
                                             0.055504108664804534,
                                             0.009618129159385608,
                                             0.0013333558169377775,
                                             0.00015403455868891644,
                                             1.5252693506702297e-05,
                                             1.32552204902174e-06,
                                             1.0201702625085915e-07};
template <>
constexpr std::array<float, 6> exp2_series<float>{1.0F,          0.693147181F,   0.24022349F,
                                                  0.0555038101F, 0.00966636852F, 0.00133813025F};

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
  // Even and odd terms apart, which halves the wait for the result.
  constexpr auto& series = exp2_series<T>;
  const auto r2 = hn::Mul(r, r);
  auto even = hn::Set(tag, series[series.size() - 2]), odd = hn::Set(tag, series.back());
  HWY_UNROLL(4)
  for (std::size_t k = series.size() - 2; k > 0; k -= 2) {
    even = hn::MulAdd(even, r2, hn::Set(tag, series[k - 2]));
    odd = hn::MulAdd(odd, r2, hn::Set(tag, series[k - 1]));
  }
  const auto sum = hn::MulAdd(odd, r, even);
  const auto exponent = hn::ShiftLeft<mantissa_bits>(hn::BitCast(hn::RebindToUnsigned<Tag>(), rounded));
  return hn::Mul(sum, hn::BitCast(tag, exponent));
}

// 2 - u, clipped to [0, 1]. The nearest other centre is at u = 2 and the midpoint at 1, where round-off must not show.
template <class Tag, class T = hn::TFromD<Tag>>
HWY_INLINE hn::Vec<Tag> indicator_of(Tag tag, hn::Vec<Tag> u) {
  constexpr T round_off = 16 * std::numeric_limits<T>::epsilon();
  const auto slope = hn::IfThenElseZero(hn::Lt(u, hn::Set(tag, 2 - round_off)), hn::Sub(hn::Set(tag, 2), u));
  return hn::IfThenElse(hn::Lt(u, hn::Set(tag, 1 + round_off)), hn::Set(tag, 1), slope);
}

template <class T>
using Lanes_tag = hn::CappedTag<T, 16>;

// Calls visit(i, contrasts) for each point, with a lane for each of the centres from `first` on.
template <Contrast contrast, class T, class Dimension, class Visit>
HWY_INLINE void visit_contrasts(const Centre_lanes<T>& centres, std::size_t first, Dimension dimension,
                                const T* HWY_RESTRICT points, std::size_t count, const Visit& visit) {
  const Lanes_tag<T> tag;
  alignas(128) std::array<T, 16 * contrast_run> arguments;
  const std::size_t stride = centres.coordinates.cols();
  const T* HWY_RESTRICT coordinates = centres.coordinates.data() + first;
  const T* HWY_RESTRICT remainders = centres.remainders.data() + first;
  const auto scale = hn::LoadU(tag, &centres.scales[first]);
  // Two short loops keep the processor busier than one long one. Subtracting before squaring keeps far origins
  // harmless.
  for (std::size_t i = 0; i < count; ++i) {
    const auto offset = [&](std::size_t axis) HWY_ATTR {
      const auto rough =
          hn::Sub(hn::Set(tag, points[i * dimension + axis]), hn::LoadU(tag, coordinates + axis * stride));
      if constexpr (std::is_same_v<T, float>) return hn::Sub(rough, hn::LoadU(tag, remainders + axis * stride));
      return rough;
    };
    auto squared = hn::Mul(offset(0), offset(0));
    for (std::size_t axis = 1; axis < dimension; ++axis) squared = hn::MulAdd(offset(axis), offset(axis), squared);
    squared = hn::Mul(squared, scale);
    hn::Store(contrast == Contrast::gaussian ? squared : hn::Sqrt(squared), tag, &arguments[i * hn::Lanes(tag)]);
  }
  for (std::size_t i = 0; i < count; ++i) {
    const auto u = hn::Load(tag, &arguments[i * hn::Lanes(tag)]);
    visit(i, contrast == Contrast::indicator ? indicator_of(tag, u) : exp2_of_minus(tag, u));
  }
}

// Combines each lane that has a centre with that centre's feature.
template <class T, class Combine>
HWY_INLINE void fold_into(double* features, const Centre_lanes<T>& centres, std::size_t first,
                          hn::Vec<Lanes_tag<T>> values, const Combine& combine) {
  const Lanes_tag<T> tag;
  std::array<T, 16> lanes;
  hn::StoreU(values, tag, lanes.data());
  for (std::size_t i = 0; i < std::min(hn::Lanes(tag), centres.count - first); ++i) {
    features[first + i] = combine(features[first + i], double{lanes[i]});
  }
}

template <Contrast contrast, class T, class Dimension>
HWY_INLINE void sum_contrasts(const Centre_lanes<T>& centres, Dimension dimension, const T* points,
                              std::span<const T> weights, double* features) {
  const Lanes_tag<T> tag;
  for (std::size_t first = 0; first < centres.count; first += hn::Lanes(tag)) {
    auto sum = hn::Zero(tag);
    visit_contrasts<contrast>(centres, first, dimension, points, weights.size(),
                              [&](std::size_t i, auto values)
                                  HWY_ATTR { sum = hn::MulAdd(values, hn::Set(tag, weights[i]), sum); });
    fold_into(features, centres, first, sum, std::plus());
  }
}

void sum_bars(const Centre_lanes<double>& centres, const Bars& bars, const Bar_sums& sums) {
  const Lanes_tag<double> tag;
  for (std::size_t first = 0; first < centres.count; first += hn::Lanes(tag)) {
    auto count = hn::Zero(tag), persistence = count, longest = count;
    const auto add = [&](std::size_t i, auto values) HWY_ATTR {
      const auto weight = hn::Set(tag, bars.weights[i]);
      const auto lengths = hn::Mul(values, hn::Set(tag, bars.lengths[i]));
      count = hn::MulAdd(values, weight, count);
      persistence = hn::MulAdd(lengths, weight, persistence);
      longest = hn::Max(lengths, longest);
    };
    visit_contrasts<Contrast::gaussian>(centres, first, std::integral_constant<std::size_t, 2>{}, bars.points,
                                        bars.count, add);
    fold_into(sums.count, centres, first, count, std::plus());
    fold_into(sums.persistence, centres, first, persistence, std::plus());
    fold_into(sums.longest, centres, first, longest, std::ranges::max);
  }
}

template <class T>
HWY_INLINE void add_contrasts(const Centre_lanes<T>& centres, Contrast contrast, const T* points,
                              std::span<const T> weights, double* features) {
  const auto sum = [&](auto dimension) HWY_ATTR {
    switch (contrast) {
      case Contrast::gaussian:
        return sum_contrasts<Contrast::gaussian>(centres, dimension, points, weights, features);
      case Contrast::laplacian:
        return sum_contrasts<Contrast::laplacian>(centres, dimension, points, weights, features);
      case Contrast::indicator:
        return sum_contrasts<Contrast::indicator>(centres, dimension, points, weights, features);
    }
  };
  centres.coordinates.rows() == 2 ? sum(std::integral_constant<std::size_t, 2>{}) : sum(centres.coordinates.rows());
}

void add_doubles(const Centre_lanes<double>& centres, Contrast contrast, const double* points,
                 std::span<const double> weights, double* features) {
  add_contrasts(centres, contrast, points, weights, features);
}

template <class Tag>
HWY_INLINE std::uint64_t bits_of(Tag tag, hn::Mask<Tag> mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  return bytes[0];
}

// Bounds in single precision rule out the centres that do not reach a point, from its coordinates that are not 0:
// those of a vertex's labels are few. The other centres are measured in full.
void add_indicators(const Centre_reaches& reaches, std::span<const double> scales, Points_view points,
                    std::span<const double> weights, double factor, double* features) {
  const hn::CappedTag<float, 8> tag;
  const hn::CappedTag<double, 1> one;
  const std::size_t width = hn::Lanes(tag), dimension = points.cols(), stride = reaches.coordinates.cols();
  thread_local std::vector<Index> axes;
  axes.resize(dimension);
  for (std::size_t i = 0; i < points.rows(); ++i) {
    const Point point = points[i];
    const double weight = weights.empty() ? factor : factor * weights[i];
    Index* const first_axis = axes.data();
    Index* last_axis = first_axis;
    for (Index axis = 0; axis < dimension; ++axis) {
      *last_axis = axis;
      last_axis += point[axis] != 0;
    }
    const std::span used(first_axis, last_axis);
    double norm = 0;
    for (Index axis : used) norm += square(point[axis]);
    // Such a point, which may be infinite, is beyond the reach of any centre that single precision can hold.
    if (norm > 1e36) continue;
    const auto limit = hn::Set(tag, -reaches.shrink * static_cast<float>(norm));
    for (std::size_t first = 0; first < reaches.centers.rows(); first += 8 * width) {
      // A strip of centres, with a sum for each of its vectors. Returns a bit for each centre that may reach the point.
      const auto within_reach = [&]<std::size_t... part>(std::index_sequence<part...>, auto... sums) HWY_ATTR {
        ((sums = hn::LoadU(tag, &reaches.offsets[first + part * width])), ...);
        for (Index axis : used) {
          const auto coordinate = hn::Set(tag, static_cast<float>(point[axis]));
          const float* row = reaches.coordinates.data() + axis * stride + first;
          ((sums = hn::MulAdd(coordinate, hn::LoadU(tag, row + part * width), sums)), ...);
        }
        return ((bits_of(tag, hn::Le(sums, limit)) << part * width) | ...);
      };
      const auto zero = hn::Zero(tag);
      std::uint64_t bits = within_reach(std::make_index_sequence<8>(), zero, zero, zero, zero, zero, zero, zero, zero);
      for (; bits != 0; bits &= bits - 1) {
        const std::size_t centre = first + std::countr_zero(bits);
        const auto u = hn::Set(one, std::sqrt(squared_distance(point, reaches.centers[centre]) * scales[centre]));
        features[centre] += weight * hn::GetLane(indicator_of(one, u));
      }
    }
  }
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
HWY_EXPORT(add_indicators);
HWY_EXPORT(sum_bars);

template <class T>
Centre_lanes<T> lay_out(const Codebook& codebook, Contrast contrast) {
  const double in_base_2 = contrast == Contrast::gaussian    ? std::sqrt(std::numbers::log2e)
                           : contrast == Contrast::laplacian ? std::numbers::log2e
                                                             : 1;
  const Points& centers = codebook.centers;
  const std::size_t padded = (centers.rows() + 15) / 16 * 16;
  Centre_lanes<T> lanes{{centers.cols(), padded}, {centers.cols(), padded}, std::vector<T>(padded, 1), centers.rows()};
  for (std::size_t i = 0; i < centers.rows(); ++i) {
    lanes.scales[i] = static_cast<T>(square(in_base_2 / codebook.bandwidths[i]));
    for (std::size_t axis = 0; axis < centers.cols(); ++axis) {
      lanes.coordinates[axis][i] = static_cast<T>(centers[i][axis]);
      lanes.remainders[axis][i] = static_cast<T>(centers[i][axis] - lanes.coordinates[axis][i]);
    }
  }
  return lanes;
}

bool fits_single_precision(double value) { return value > 1e-14 && value < 1e14; }

// The bounds have the round-off that Frame derives. They pay only where that is small beside each centre's reach.
Centre_reaches reaches_of(const Codebook& codebook) {
  constexpr std::size_t min_dimension = 8, strip = 64;
  const Points& centers = codebook.centers;
  if (centers.cols() < min_dimension) return {};
  const double tolerance = Frame::tolerance_in(centers.cols());
  const std::size_t padded = (centers.rows() + strip - 1) / strip * strip;
  Centre_reaches reaches{{centers.cols(), padded},
                         std::vector(padded, std::numeric_limits<float>::infinity()),
                         static_cast<float>(1 - 2 * tolerance),
                         centers};
  for (std::size_t i = 0; i < centers.rows(); ++i) {
    const double norm = dot(centers[i], centers[i]), squared_reach = square(2 * codebook.bandwidths[i]);
    if (!fits_single_precision(codebook.bandwidths[i]) || 100 * tolerance * norm > squared_reach) return {};
    reaches.offsets[i] = static_cast<float>((1 - 2 * tolerance) * norm - (1 + 2 * tolerance) * squared_reach);
    for (std::size_t axis = 0; axis < centers.cols(); ++axis)
      reaches.coordinates[axis][i] = static_cast<float>(-2 * centers[i][axis]);
  }
  return reaches;
}

template <class T, class Kernel>
void add_in_runs(const Measure& measure, std::size_t begin, std::size_t end, const Kernel& kernel) {
  thread_local Weighted_points<T> staged;
  if (staged.points.cols() != measure.dimension()) staged = Weighted_points<T>(measure.dimension());
  for (; begin < end; begin += contrast_run) {
    const std::size_t count = copy_points(measure, begin, std::min(end, begin + contrast_run), true, staged);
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
  if (contrast == Contrast::indicator) reaches_ = reaches_of(codebook);
}

void Contrast_sums::add(const Measure& measure, std::size_t begin, std::size_t end, double* features) const {
  if (doubles_.count == 0 || begin == end) return;
  const bool single = std::holds_alternative<Matrix_view<float>>(measure.points) && floats_.count > 0 &&
                      measure.weights.empty() && fits_single_precision(measure.factor);
  const auto* doubles = std::get_if<Points_view>(&measure.points);
  if (doubles && reaches_.centers.rows() > 0) {
    const auto weights = measure.weights.empty() ? measure.weights : measure.weights.subspan(begin, end - begin);
    HWY_DYNAMIC_DISPATCH(add_indicators)(reaches_, doubles_.scales, doubles->slice(begin, end), weights, measure.factor,
                                         features);
  } else if (single) {
    add_in_runs<float>(measure, begin, end, [&](const float* points, std::span<const float> weights) {
      HWY_DYNAMIC_DISPATCH(add_floats)(floats_, contrast_, points, weights, features);
    });
  } else {
    add_in_runs<double>(measure, begin, end, [&](const double* points, std::span<const double> weights) {
      HWY_DYNAMIC_DISPATCH(add_doubles)(doubles_, contrast_, points, weights, features);
    });
  }
}

void Contrast_sums::add_bars(const Bars& bars, const Bar_sums& sums) const {
  HWY_DYNAMIC_DISPATCH(sum_bars)(doubles_, bars, sums);
}

}  // namespace Gudhi::ext
#endif

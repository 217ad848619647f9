#include "mapper/src/complex/cover.h"

#include <boost/container_hash/hash.hpp>
#include <unordered_map>

#include "common/src/numeric/geometry.h"
#include "common/src/numeric/indices.h"
#include "common/src/runtime/errors.h"

namespace Gudhi::ext {
namespace {

constexpr std::size_t max_intervals = 1'000'000;
constexpr double max_memberships = 5e8;
constexpr std::size_t max_patches = 5'000'000;

Index count_up_to(const std::vector<double>& marks, double value) {
  return static_cast<Index>(std::ranges::upper_bound(marks, value) - marks.begin());
}

Interval_cover::Bounds ends_of_cover(std::span<const double> lens, std::optional<Interval_cover::Bounds> bounds) {
  const auto [least, greatest] = std::ranges::minmax(lens);
  if (!bounds) return {least, greatest};
  const auto [low, high] = *bounds;
  const Interval_cover::Bounds ends{std::isnan(low) ? least : low, std::isnan(high) ? greatest : high};
  require(-max_coordinate <= ends[0] && ends[0] <= ends[1] && ends[1] <= max_coordinate,
          "the bounds of a lens must be finite, with the lower one first; got ", ends[0], " and ", ends[1]);
  return ends;
}

void require_few_memberships(std::span<const Interval_cover> covers) {
  double total = 0;
  for (std::size_t point = 0; point < covers.front().points(); ++point) {
    double patches = 1;
    for (const Interval_cover& cover : covers) {
      const auto [first, end] = cover.intervals_of(point);
      patches *= end - first;
    }
    total += patches;
    require(patches <= max_patches && total <= max_memberships, "the cover is past the limit of ", max_patches,
            " patches, or of ", max_memberships, " points in all its patches; use fewer lenses or lower gains");
  }
}

}  // namespace

// The arithmetic is that of GUDHI's MapperComplex, so that a value on a border falls on the same side.
Interval_cover::Interval_cover(std::vector<double> lens, std::size_t count, double gain, bool closed,
                               std::optional<Bounds> bounds)
    : lens_(std::move(lens)), count_(static_cast<double>(count)) {
  require(count >= 1 && count <= max_intervals, "a resolution must be between 1 and the limit of ", max_intervals,
          "; got ", count);
  require(gain >= 0 && gain < 1, "a gain must be in [0, 1); got ", gain);
  const auto [low, high] = ends_of_cover(lens_, bounds);
  low_ = low;
  if (low == high && !bounds) return;
  const double end = std::nextafter(high, infinity);
  step_ = (end - low) / count_;
  const double overhang = gain * step_ / (2 - 2 * gain);
  const auto add_bound = [&](double bound) {
    for (auto* marks : {&borders_, &starts_, &ends_}) marks->push_back(bound);
  };
  if (bounds) add_bound(closed ? low - overhang : low);
  for (std::size_t k = 1; k < count; ++k) {
    borders_.push_back(static_cast<double>(k) * step_ + low);
    starts_.push_back(borders_.back() - overhang);
    ends_.push_back(closed ? std::nextafter(borders_.back() + overhang, infinity) : borders_.back() + overhang);
  }
  if (bounds) add_bound(closed ? end + overhang : end);
}

Interval_cover Interval_cover::restricted_to(std::span<const Index> points) const {
  Interval_cover part = *this;
  part.lens_ = take(lens_, points);
  return part;
}

std::pair<Index, Index> Interval_cover::intervals_of(std::size_t point) const {
  return {count_up_to(ends_, lens_[point]), count_up_to(starts_, lens_[point]) + 1};
}

Index Interval_cover::home_of(std::size_t point) const { return count_up_to(borders_, lens_[point]); }

double Interval_cover::place_of(std::size_t point) const {
  return std::clamp((lens_[point] - low_) / std::max(step_, min_spread), -0.5, count_ + 0.5);
}

std::size_t default_resolution(std::size_t points) {
  return std::max<std::size_t>(2, static_cast<std::size_t>(std::ceil(std::pow(8 * static_cast<double>(points), 0.2))));
}

std::vector<double> scaled_ranks(std::span<const double> values) {
  std::vector<std::pair<double, Index>> sorted(values.size());
  for (Index i = 0; i < values.size(); ++i) sorted[i] = {values[i], i};
  std::ranges::sort(sorted, {}, &std::pair<double, Index>::first);
  std::vector<double> ranks(values.size());
  for (std::size_t begin = 0, end = 0; values.size() > 1 && begin < sorted.size();) {
    while (end < sorted.size() && sorted[end].first == sorted[begin].first) ++end;
    const double rank = static_cast<double>(begin + end - 1) / 2 / static_cast<double>(values.size() - 1);
    for (; begin < end; ++begin) ranks[sorted[begin].second] = rank;
  }
  return ranks;
}

std::vector<double> trimmed(std::span<const double> values, std::size_t count) {
  std::vector<double> levels(values.begin(), values.end());
  sort_distinct(levels);
  // The fences lie half the inner range beyond it: at 3.3 deviations of a normal lens.
  const double inner_low = levels[levels.size() / 20], inner_high = levels[levels.size() - 1 - levels.size() / 20];
  const double margin = (inner_high - inner_low) * 0.501;
  std::erase_if(levels, [&](double level) { return level < inner_low - margin || level > inner_high + margin; });

  // Closing a gap narrows the intervals, and so may leave another too wide.
  std::vector<double> gaps(levels.size());
  std::adjacent_difference(levels.begin(), levels.end(), gaps.begin());
  gaps[0] = 0;
  double length = levels.back() - levels.front();
  for (double before = infinity; gaps.size() > count + 1 && length < 0.99 * before;) {
    before = length;
    const double width = length / static_cast<double>(count);
    for (double& gap : gaps) gap = std::min(gap, width);
    length = std::accumulate(gaps.begin(), gaps.end(), 0.0);
  }

  // A stretch begins at the first level, and after each closed gap.
  std::vector<double> starts{levels[0]}, offsets{0};
  double place = 0;
  for (std::size_t i = 1; i < levels.size(); ++i) {
    place += gaps[i];
    if (gaps[i] == levels[i] - levels[i - 1]) continue;
    starts.push_back(levels[i]);
    offsets.push_back(place);
  }
  std::vector<double> moved(values.size());
  for (std::size_t i = 0; length > 0 && i < values.size(); ++i) {
    const double value = std::clamp(values[i], levels.front(), levels.back());
    const Index stretch = count_up_to(starts, value) - 1;
    moved[i] = std::rint((value - starts[stretch] + offsets[stretch]) / length * 0x1p24) * 0x1p-24;
  }
  return moved;
}

std::vector<Patch> patches_of(std::span<const Interval_cover> covers, Job& job) {
  require_few_memberships(covers);
  std::vector<Patch> patches;
  std::unordered_map<std::vector<Index>, std::size_t, boost::hash<std::vector<Index>>> numbers;
  std::vector<Index> intervals(covers.size());
  Pulse pulse(job);
  const auto enter = [&](this const auto& self, Index point, std::size_t lens) -> void {
    if (lens == covers.size()) {
      pulse();
      const auto [entry, is_new] = numbers.try_emplace(intervals, patches.size());
      require(numbers.size() <= max_patches, "the cover is past the limit of ", max_patches, " patches");
      if (is_new) patches.push_back({intervals, {}});
      return patches[entry->second].rows.push_back(point);
    }
    const auto [first, end] = covers[lens].intervals_of(point);
    const Index start = end - first == 2 ? covers[lens].home_of(point) - first : 0;  // as GUDHI numbers them
    for (Index i = 0; i < end - first; ++i) {
      intervals[lens] = first + (start + i) % (end - first);
      self(point, lens + 1);
    }
  };
  for (Index point = 0; point < covers.front().points(); ++point) enter(point, 0);
  return patches;
}

}  // namespace Gudhi::ext

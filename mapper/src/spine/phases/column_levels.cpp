#include "mapper/src/spine/phases/column_levels.h"

#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>
#include <numbers>

#include "common/src/numeric/geometry.h"

namespace Gudhi::ext::spine {
namespace {

// Some tens of roundings.
constexpr double round_off = 1e-14;
// A gap is wild at this many times the width inside it, and is narrowed to this share of that width.
constexpr double wild_gap = 3, tamed_gap = 0.5;
// A value is wild too at this many widths of the densest half beyond that half: 11 deviations, for a normal column.
constexpr double wild_reach = 8;
// The normalising warp has a knot every half deviation, out to this many halves.
constexpr int outermost_knot = 7;

// The shortest run of more than half of the levels that holds the middle one.
std::pair<std::size_t, std::size_t> densest_half(std::span<const double> levels, std::size_t middle) {
  const std::size_t steps = levels.size() / 2;
  std::size_t best = middle - std::min(middle, steps);
  for (std::size_t first = best; first <= middle && first + steps < levels.size(); ++first) {
    if (levels[first + steps] - levels[first] < levels[best + steps] - levels[best]) best = first;
  }
  return {best, best + steps};
}

}  // namespace

Column_levels::Column_levels(std::span<const Sparse_entry> entries, std::size_t rows) {
  std::vector<double> values;
  values.reserve(entries.size() + 1);
  for (const Sparse_entry& entry : entries) values.push_back(entry.value);
  const std::size_t zeros = rows - entries.size();
  if (zeros > 0) values.push_back(0);
  boost::sort::pdqsort_branchless(values.begin(), values.end());
  // A sum that should have been 0 is off in proportion to its terms. Those are taken to be like the largest value,
  // unless that is above 1, since it may be a fill value.
  const double terms = std::min(1.0, std::max(-values.front(), values.back()));
  std::size_t count = 0;
  for (double value : values) {
    if (levels_.empty() || value - levels_.back() > round_off * std::max(terms, std::abs(value))) {
      levels_.push_back(value);
      ends_.emplace_back();
    }
    if (value == 0) levels_.back() = 0;  // so that sparse rows stay sparse
    count += value == 0 ? zeros : 1;
    ends_.back() = count;
  }
}

std::size_t Column_levels::level_at(double share) const {
  const auto row = static_cast<std::size_t>(std::lround(share * static_cast<double>(ends_.back() - 1)));
  return std::ranges::upper_bound(ends_, row) - ends_.begin();
}

double Column_levels::share_off_median() const {
  const std::size_t level = level_at(0.5), rows = ends_[level] - (level > 0 ? ends_[level - 1] : 0);
  return 1 - static_cast<double>(rows) / static_cast<double>(ends_.back());
}

Warp Column_levels::taming() const {
  auto [low, high] = densest_half(levels_, level_at(0.5));
  const std::size_t last = levels_.size() - 1;
  const double reach = wild_reach * (levels_[high] - levels_[low]);
  const double lowest = levels_[low] - reach, highest = levels_[high] + reach;
  for (;;) {
    const double widest = wild_gap * (levels_[high] - levels_[low]);
    if (low > 0 && levels_[low - 1] >= std::max(lowest, levels_[low] - widest)) {
      --low;
    } else if (high < last && levels_[high + 1] <= std::min(highest, levels_[high] + widest)) {
      ++high;
    } else {
      break;
    }
  }
  if (low == 0 && high == last) return {};

  const double width = levels_[high] - levels_[low];
  std::vector<std::size_t> places{0, low - std::min<std::size_t>(low, 1), low, high, std::min(high + 1, last), last};
  sort_distinct(places);
  const auto tamed_distance = [&](double edge, double first_wild, double value) {
    return std::min(tamed_gap * width, std::abs(first_wild - edge)) + std::min(width, std::abs(value - first_wild));
  };
  Warp warp;
  for (std::size_t place : places) {
    double image = levels_[place];
    if (place < low) image = levels_[low] - tamed_distance(levels_[low], levels_[low - 1], levels_[place]);
    if (place > high) image = levels_[high] + tamed_distance(levels_[high], levels_[high + 1], levels_[place]);
    if (!warp.images.empty() && image <= warp.images.back()) continue;
    warp.knots.push_back(levels_[place]);
    warp.images.push_back(image);
  }
  return warp;
}

Warp Column_levels::normalising() const {
  if (levels_.size() <= 2) return {};
  Warp warp;
  for (int step = -outermost_knot; step <= outermost_knot; ++step) {
    const double score = step / 2.0, share = std::erfc(-score / std::numbers::sqrt2) / 2;
    const double knot = std::abs(step) < outermost_knot ? quantile(share) : step < 0 ? least() : greatest();
    if (!warp.knots.empty() && knot == warp.knots.back()) {
      // A level that spans several steps gets the score nearest to the middle, where most of its rows are.
      if (step <= 0) warp.images.back() = score;
      continue;
    }
    warp.knots.push_back(knot);
    warp.images.push_back(score);
  }
  return warp;
}

}  // namespace Gudhi::ext::spine

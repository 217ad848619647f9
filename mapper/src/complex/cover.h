#pragma once

#include <gudhi_ext/matrix.h>

#include <array>
#include <optional>

#include "common/src/runtime/job.h"

namespace Gudhi::ext {

// Overlapping intervals of one length over the values of a lens.
class Interval_cover {
 public:
  using Bounds = std::array<double, 2>;

  // `gain` is the share of an interval that it has in common with the next. A constant lens gets one interval. For the
  // bounds, see Mapper_options.
  Interval_cover(std::vector<double> lens, std::size_t count, double gain, bool closed,
                 std::optional<Bounds> bounds = {});

  // The same intervals over these points alone.
  Interval_cover restricted_to(std::span<const Index> points) const;

  std::size_t points() const { return lens_.size(); }
  // The intervals that hold a point: from the first up to, not including, the second.
  std::pair<Index, Index> intervals_of(std::size_t point) const;
  // The interval that would hold the point if there were no overlap.
  Index home_of(std::size_t point) const;
  // How many intervals along the cover the point lies. Beyond the bounds it is half an interval out.
  double place_of(std::size_t point) const;

 private:
  std::vector<double> lens_;
  double low_ = 0, step_ = 1, count_;
  std::vector<double> borders_, starts_, ends_;  // the outer ones are left out
};

std::size_t default_resolution(std::size_t points);

// Each value's rank, scaled to [0, 1]. Equal values share their mean rank.
std::vector<double> scaled_ranks(std::span<const double> values);

// The values, moved so that none of `count` equal intervals is wasted: outliers come in to the ends of the others, and
// a gap wider than an interval closes to that width. They are scaled to [0, 1], and rid of their round-off.
std::vector<double> trimmed(std::span<const double> values, std::size_t count);

// The points that lie in one interval of each lens.
struct Patch {
  std::vector<Index> intervals;
  std::vector<Index> rows;
};

// The patches that hold points, in the order in which the points first reach them.
std::vector<Patch> patches_of(std::span<const Interval_cover> covers, Job& job);

}  // namespace Gudhi::ext

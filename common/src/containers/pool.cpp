#include "common/src/containers/pool.h"

#include <bit>

#include "common/src/containers/numbering.h"
#include "common/src/runtime/errors.h"

namespace Gudhi::ext {

Pool::Pool(std::span<const Measure> measures, std::size_t dimension, std::size_t piece_size)
    : dimension_(dimension), piece_size_(piece_size) {
  for (const Measure& measure : measures) {
    if (measure.size() == 0) continue;
    measures_.push_back(measure);
    starts_.push_back(size() + measure.size());
  }
  // A pool that comes from memory at each pass is read in pieces that stay in the core's own cache.
  constexpr std::size_t cached_values = 1 << 21, piece_values = 1 << 14, least_piece = 128;
  if (size() * dimension > cached_values) piece_size_ = std::clamp(piece_values / dimension, least_piece, piece_size);
}

bool Pool::has_floats() const {
  return std::ranges::any_of(
      measures_, [](const Measure& measure) { return std::holds_alternative<Matrix_view<float>>(measure.points); });
}

void Pool::read(std::size_t piece, Weighted_points<>& out, bool merge_runs) const {
  if (out.points.cols() != dimension_) out = Weighted_points<>(dimension_);
  const std::size_t begin = piece * piece_size_, end = std::min(size(), begin + piece_size_);
  out.resize(end - begin);
  std::size_t count = 0;
  for (std::size_t i = std::ranges::upper_bound(starts_, begin) - starts_.begin() - 1; starts_[i] < end; ++i) {
    const std::size_t first = std::max(begin, starts_[i]), last = std::min(end, starts_[i + 1]);
    count = copy_points(measures_[i], first - starts_[i], last - starts_[i], merge_runs, out, count);
  }
  out.resize(count);
}

namespace {

// The pointers do not overlap, which lets the compiler vectorise this.
void add_to_box_and_sum(Point point, double weight, const double* __restrict origin, double* __restrict low,
                        double* __restrict high, double* __restrict sum) {
  for (std::size_t k = 0; k < point.size(); ++k) {
    const double value = point[k];
    low[k] = value < low[k] ? value : low[k];
    high[k] = value > high[k] ? value : high[k];
    sum[k] += weight * (value - origin[k]);
  }
}

// Chan's update, which stays accurate far from the origin.
void merge_moments(Moments& total, const Moments& part) {
  if (part.mass == 0) return;
  const double share = part.mass / (total.mass + part.mass);
  const double between = total.mass == 0 ? 0 : squared_distance(total.mean, part.mean);
  total.variance += share * (part.variance - total.variance) + share * (1 - share) * between;
  for (std::size_t i = 0; i < total.mean.size(); ++i) total.mean[i] += share * (part.mean[i] - total.mean[i]);
  total.mass += part.mass;
  total.box.include(part.box.low);
  total.box.include(part.box.high);
}

}  // namespace

const Moments& Pool::moments(Job& job) const {
  if (moments_) return *moments_;
  const Moments zero{0, std::vector<double>(dimension_), 0, Box(dimension_)};
  const auto add = [&](Moments& total, const Weighted_points<>& piece, std::size_t) {
    if (piece.size() == 0) return;
    Moments part = zero;
    const Point first = piece.points[0];
    for (std::size_t i = 0; i < piece.size(); ++i) {
      part.mass += piece.weights[i];
      add_to_box_and_sum(piece.points[i], piece.weights[i], first.data(), part.box.low.data(), part.box.high.data(),
                         part.mean.data());
    }
    for (std::size_t k = 0; k < first.size(); ++k) part.mean[k] = first[k] + part.mean[k] / part.mass;
    const auto term = [&](std::size_t i) { return piece.weights[i] * squared_distance(piece.points[i], part.mean); };
    part.variance = sum_of(piece.size(), term) / part.mass;
    merge_moments(total, part);
  };
  return moments_.emplace(reduce(job, zero, add, merge_moments));
}

const Moments& checked_moments(const Pool& pool, Job& job) {
  const Moments& moments = pool.moments(job);
  if (moments.mass == 0) return moments;
  const double largest = std::max(-std::ranges::min(moments.box.low), std::ranges::max(moments.box.high));
  require(largest <= max_coordinate, "a coordinate reaches ", largest, ", past the limit of ", max_coordinate,
          "; rescale the data");
  require_spread(moments.box.spread());
  return moments;
}

Weighted_points<> distinct_points(const Pool& pool, std::size_t limit, Job& job) {
  Weighted_points<> found(pool.dimension()), piece;
  Numbering numbering(std::min(limit, pool.size()) + 1);
  for (std::size_t number = 0; number < pool.pieces(); ++number) {
    job.poll();
    pool.read(number, piece);
    for (std::size_t i = 0; i < piece.size(); ++i) {
      const Point point = piece.points[i];
      const auto is_point = [&](Index row) { return std::ranges::equal(point, found.points[row]); };
      if (const Index row = numbering.number_of(hash_of(point), is_point); row < found.size()) {
        found.weights[row] += piece.weights[i];
        continue;
      }
      found.append(point, piece.weights[i]);
      if (found.size() > limit) return found;
    }
  }
  auto order = first_indices(found.size());
  std::ranges::sort(
      order, [&](Index a, Index b) { return std::ranges::lexicographical_compare(found.points[a], found.points[b]); });
  Weighted_points<> sorted(pool.dimension());
  for (Index row : order) sorted.append(found.points[row], found.weights[row]);
  return sorted;
}

}  // namespace Gudhi::ext

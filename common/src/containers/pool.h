#pragma once

#include <gudhi_ext/measure.h>

#include <cmath>
#include <optional>

#include "common/src/numeric/geometry.h"
#include "common/src/runtime/job.h"
#include "common/src/runtime/random.h"

namespace Gudhi::ext {

template <class T = double>
struct Weighted_points {
  explicit Weighted_points(std::size_t dimension = 0) : points(0, dimension) {}

  std::size_t size() const { return weights.size(); }
  operator Measure() const { return {points, weights}; }
  void append(std::span<const T> point, T weight) {
    points.append(point);
    weights.push_back(weight);
  }
  void append(const Weighted_points& more) {
    for (std::size_t i = 0; i < more.size(); ++i) append(more.points[i], more.weights[i]);
  }
  void resize(std::size_t count) {
    points.resize(count);
    weights.resize(count);
  }

  Matrix<T> points;
  std::vector<T> weights;
};

// Without a branch, so that the compiler vectorises it.
template <class T, class Count>
bool all_finite(const T* values, Count count) {
  T any = 0;
  for (std::size_t i = 0; i < count; ++i) any = std::abs(values[i]) < std::numeric_limits<T>::infinity() ? any : 1;
  return any == 0;
}

// Copies the points from `begin` to `end` that count, those that are finite and have weight, into `out` from place
// `count` on, and returns the new count. Sorted diagrams repeat points a lot: `merge_runs` makes one point of a run.
template <class T>
std::size_t copy_points(const Measure& measure, std::size_t begin, std::size_t end, bool merge_runs,
                        Weighted_points<T>& out, std::size_t count = 0) {
  if (out.size() < count + end - begin) out.resize(count + end - begin);
  const auto copy = [&](auto points, auto dimension) {
    T* target = out.points.data() + count * dimension;
    const auto* previous = decltype(points.data()){};
    for (std::size_t row = begin; row < end; ++row) {
      const auto weight = static_cast<T>(measure.factor * (measure.weights.empty() ? 1 : measure.weights[row]));
      const auto* point = points.data() + row * dimension;
      if (previous && std::equal(point, point + dimension, previous)) {
        out.weights[count - 1] += weight;
        continue;
      }
      if (!(weight > 0) || !all_finite(point, dimension)) continue;
      std::copy_n(point, static_cast<std::size_t>(dimension), target);
      out.weights[count++] = weight;
      target += dimension;
      if (merge_runs) previous = point;
    }
  };
  std::visit(
      [&](auto points) {
        points.cols() == 2 ? copy(points, std::integral_constant<std::size_t, 2>{}) : copy(points, points.cols());
      },
      measure.points);
  return count;
}

struct Moments {
  double mass = 0;
  std::vector<double> mean;
  double variance = 0;  // summed over the axes
  Box box;
};

// The sum of many measures, read where they lie, in pieces whose bounds do not depend on the number of threads.
class Pool {
 public:
  Pool(std::span<const Measure> measures, std::size_t dimension, std::size_t piece_size = 2048);
  explicit Pool(const Measure& measure) : Pool({&measure, 1}, measure.dimension()) {}

  std::size_t dimension() const { return dimension_; }
  // Counts the points that reading will skip or merge too.
  std::size_t size() const { return starts_.back(); }
  // Whether any points came in single precision.
  bool has_floats() const;
  std::size_t pieces() const { return (size() + piece_size_ - 1) / piece_size_; }
  void read(std::size_t piece, Weighted_points<>& out, bool merge_runs = true) const;
  // The first call reads the pool.
  const Moments& moments(Job& job) const;

  // Runs add(total, piece, its number) over the pieces in parallel, and merges the totals in a fixed order.
  template <class Total, class Add, class Merge>
  Total reduce(Job& job, const Total& zero, const Add& add, const Merge& merge) const {
    std::vector<Total> totals(std::clamp<std::size_t>(pieces(), 1, 32), zero);
    job.for_each(totals.size(), [&](std::size_t part) {
      thread_local Weighted_points<> buffer;
      Total total = zero;  // local, so that threads share no cache line
      for (std::size_t i = part * pieces() / totals.size(); i < (part + 1) * pieces() / totals.size(); ++i) {
        read(i, buffer);
        add(total, buffer, i);
        job.poll();
      }
      totals[part] = std::move(total);
    });
    for (std::size_t part = 1; part < totals.size(); ++part) merge(totals[0], totals[part]);
    return std::move(totals[0]);
  }

 private:
  std::vector<Measure> measures_;
  std::vector<std::size_t> starts_{0};
  std::size_t dimension_, piece_size_;
  mutable std::optional<Moments> moments_;
};

// Refuses coordinates whose squares would overflow or vanish.
const Moments& checked_moments(const Pool& pool, Job& job);

// Every distinct point with its whole weight, sorted. Reading stops at the first point past `limit`.
Weighted_points<> distinct_points(const Pool& pool, std::size_t limit, Job& job);

}  // namespace Gudhi::ext

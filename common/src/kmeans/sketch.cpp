#include "common/src/kmeans/sketch.h"

#include "common/src/containers/numbering.h"
#include "common/src/kmeans/kmeans.h"
#include "common/src/runtime/errors.h"

namespace Gudhi::ext {
namespace {

// 0 if it has no points.
std::size_t dimension_of(const Sketch& sketch) {
  const auto first = std::ranges::find_if(sketch.measures, &Measure::size);
  return first == sketch.measures.end() ? 0 : first->dimension();
}

bool is_too_large(const Sketch& sketch) {
  std::size_t size = 0;
  for (const Measure& measure : sketch.measures) size += measure.size() + 1;
  // Several thinned sketches fit in one, so that a chain of sums seldom samples a sample.
  const std::size_t capacity = std::max(4 * coreset_size(sketch.centers), 100'000 / (dimension_of(sketch) + 1));
  return sketch.centers > 0 && size > capacity;
}

// Adds points of the pool until the sample has its bounding box.
void add_extremes(Weighted_points<>& sample, const Pool& pool, Job& job) {
  const Box& whole = pool.moments(job).box;
  Box box(sample.points);
  Weighted_points<> piece;
  for (std::size_t number = 0; number < pool.pieces(); ++number) {
    job.poll();
    pool.read(number, piece);
    for (std::size_t i = 0; i < piece.size(); ++i) {
      const Point point = piece.points[i];
      for (std::size_t axis = 0; axis < point.size(); ++axis) {
        const bool is_lowest = point[axis] == whole.low[axis] && point[axis] < box.low[axis];
        const bool is_highest = point[axis] == whole.high[axis] && point[axis] > box.high[axis];
        if (!is_lowest && !is_highest) continue;
        sample.append(point, piece.weights[i]);
        box.include(point);
      }
    }
  }
}

Weighted_points<> sample_of(const Pool& pool, std::size_t centers, Job& job) {
  const Moments& moments = checked_moments(pool, job);
  Weighted_points<> sample = distinct_points(pool, coreset_size(centers), job);
  if (sample.size() <= coreset_size(centers)) return sample;
  // The seed comes from the points, so that parts draw differently and a repeated task draws alike.
  Random random(hash_of(moments.mean));
  Points seeds(0, pool.dimension());
  sample = seed_on_coreset(pool, centers, seeds, random, job);
  add_extremes(sample, pool, job);
  const double mass = std::accumulate(sample.weights.begin(), sample.weights.end(), 0.0);
  for (double& weight : sample.weights) weight *= moments.mass / mass;
  return sample;
}

// Points that came in single precision stay so, since that sets what counts as round-off.
Measure as_measure(Weighted_points<> sample, bool is_single) {
  if (!is_single) return {std::move(sample.points), std::move(sample.weights)};
  Matrix<float> points(sample.size(), sample.points.cols());
  std::ranges::copy(sample.points.values(), points.data());
  return {std::move(points), std::move(sample.weights)};
}

void thin(Sketch& sketch, Job& job) {
  const Pool pool = pool_of(sketch);
  sketch.is_thinned = true;
  if (pool.size() > 0 && pool.moments(job).mass > 0) {
    const bool is_single = std::ranges::all_of(sketch.measures, [](const Measure& measure) {
      return measure.size() == 0 || std::holds_alternative<Matrix_view<float>>(measure.points);
    });
    sketch.measures = {as_measure(sample_of(pool, sketch.centers, job), is_single)};
    return;
  }
  // No point counts, and one measure can show why.
  const auto infinite = std::ranges::find_if(sketch.measures, has_infinite_point);
  sketch.measures = {infinite == sketch.measures.end() ? sketch.measures.front() : *infinite};
}

Measure copy_of(const Measure& measure) {
  const auto copy_points = [&](auto points) {
    return Measure(Matrix(points), std::vector(measure.weights.begin(), measure.weights.end()));
  };
  Measure copy = std::visit(copy_points, measure.points);
  copy.factor = measure.factor;
  return copy;
}

void append(Sketch& sketch, const Sketch& next, Job& job) {
  const std::size_t expected = dimension_of(sketch), found = dimension_of(next);
  require(expected == 0 || found == 0 || expected == found, "the measures of one part have dimension ", expected,
          ", and those of a later part ", found);
  sketch.measures.insert(sketch.measures.end(), next.measures.begin(), next.measures.end());
  sketch.is_thinned |= next.is_thinned;
  if (is_too_large(sketch)) thin(sketch, job);
}

}  // namespace

Pool pool_of(const Sketch& sketch) {
  const std::size_t dimension = dimension_of(sketch);
  return {sketch.measures, dimension > 0 || sketch.measures.empty() ? dimension : sketch.measures.front().dimension()};
}

bool has_infinite_point(const Measure& measure) {
  const auto is_infinite = [](double value) { return std::isinf(value); };
  return std::visit([&](auto points) { return std::ranges::any_of(points.values(), is_infinite); }, measure.points);
}

Summary detached(Summary summary, Job& job) {
  job.for_each(summary.sketches.size(), [&](std::size_t number) {
    Sketch& sketch = summary.sketches[number];
    if (is_too_large(sketch)) thin(sketch, job);
    for (Measure& measure : sketch.measures) measure = copy_of(measure);
  });
  return summary;
}

Summary& Summary::operator+=(const Summary& next) {
  if (samples == 0) return *this = next;
  if (next.samples == 0) return *this;
  if (&next == this) return *this += Summary(next);
  require(next.sketches.size() == sketches.size() && next.sums.size() == sums.size(),
          "the samples of two parts differ in their number of measures");
  Job job({});
  for (std::size_t i = 0; i < sketches.size(); ++i) append(sketches[i], next.sketches[i], job);
  for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += next.sums[i];
  samples += next.samples;
  return *this;
}

}  // namespace Gudhi::ext

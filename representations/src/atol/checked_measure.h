// From the caller's measures to checked ones, with their weights settled.
#pragma once

#include <gudhi_ext/atol.h>

#include <cmath>

#include "common/src/runtime/errors.h"
#include "common/src/runtime/job.h"

namespace Gudhi::ext {

// The length of a (birth, death) point's bar. In an extended diagram, a point may lie below the diagonal.
template <class T>
double persistence_of(std::span<const T> point) {
  return std::abs(static_cast<double>(point[1]) - point[0]);
}

// One point of a measure, with its weight.
inline Measure point_of(Measure measure, std::size_t row) {
  std::visit([&](auto& points) { points = points.slice(row, row + 1); }, measure.points);
  if (!measure.weights.empty()) measure.weights = measure.weights.subspan(row, 1);
  return measure;
}

// A measure's place in a batch, for messages.
struct Measure_place {
  Matrix_view<Measure> samples;
  std::size_t sample, position;
};

template <class... Parts>
void expect(bool condition, const Measure_place& place, const Parts&... parts) {
  if (condition) return;
  reject("sample ", place.sample, place.samples.cols() > 1 ? concatenate(", measure ", place.position) : "", parts...);
}

// The measure at this place, which must have this dimension if that is not 0, no NaN, and proper weights.
Measure checked_measure(const Measure_place& place, std::size_t dimension, const Atol_options& options);

struct Column {
  std::vector<Measure> measures;
  std::size_t dimension;
};

// The checked measures at one position. With no required dimension, the first measure that has points sets it.
Column column_of(Matrix_view<Measure> samples, std::size_t position, std::size_t dimension, const Atol_options& options,
                 Job& job);

void check_positions(Matrix_view<Measure> samples, std::size_t positions);

// Refuses a batch for which weights that training had would be missing.
void check_has_weights(Matrix_view<Measure> samples, const Atol_options& options);

}  // namespace Gudhi::ext

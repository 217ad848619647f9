#pragma once

#include "common/src/containers/pool.h"

namespace Gudhi::ext {

struct Farthest {
  double squared_distance = -1;
  std::vector<double> point;  // none in an empty pool
};

Farthest farthest_from(Point from, const Pool& pool, Job& job);

// How far from some middle a point must be to end a pair longer than `length`, where none lies beyond `rim`.
inline double least_radius(double length, const Farthest& rim) {
  return std::max(0.0, length - std::sqrt(rim.squared_distance)) * (1 - 1e-9);
}

// The distinct points at this distance from the middle, or farther.
Points points_beyond(Point middle, double radius, const Pool& pool, Job& job);

// The exact diameter of the pool's points.
double diameter_of(const Pool& pool, Job& job);

}  // namespace Gudhi::ext

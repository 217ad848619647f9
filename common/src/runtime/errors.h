#pragma once

#include <algorithm>
#include <cmath>
#include <sstream>
#include <stdexcept>
#include <string>

#include "common/src/numeric/geometry.h"

namespace Gudhi::ext {

template <class... Parts>
std::string concatenate(const Parts&... parts) {
  std::ostringstream text;
  (text << ... << parts);
  return text.str();
}

template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void reject(const Parts&... parts) {
  throw std::invalid_argument(concatenate(parts...));
}

template <class... Parts>
void require(bool condition, const Parts&... parts) {
  if (!condition) reject(parts...);
}

inline constexpr std::size_t max_rows = 1'000'000'000;
// Within these bounds, weighted sums of squared distances neither overflow nor vanish.
inline constexpr double max_coordinate = 1e120;
inline constexpr double min_spread = 1e-120;

inline void require_coordinate(double value, std::size_t row, const char* name) {
  require(std::isfinite(value), "row ", row, " of ", name, " contains NaN or infinity");
  require(std::abs(value) <= max_coordinate, "row ", row, " of ", name, " holds ", value, ", past the limit of ",
          max_coordinate, "; rescale the data");
}

inline void require_coordinates(Points_view points, const char* name) {
  const auto values = points.values();
  const auto bad = std::ranges::find_if(values, [](double value) { return !(std::abs(value) <= max_coordinate); });
  if (bad != values.end())
    require_coordinate(*bad, static_cast<std::size_t>(bad - values.begin()) / points.cols(), name);
}

inline void require_spread(double spread) {
  require(spread == 0 || spread >= min_spread, "the points lie within ", spread, " of each other, below the limit of ",
          min_spread, "; rescale the data");
}

// What every algorithm on one matrix of points asks of it.
inline void require_points(Points_view points, const char* name) {
  require(points.rows() > 0 && points.cols() > 0, name, " must have at least one row and one column; got the shape (",
          points.rows(), ", ", points.cols(), ")");
  require(points.rows() <= max_rows, "got ", points.rows(), " rows of ", name, ", past the limit of ", max_rows);
  require_coordinates(points, name);
  require_spread(Box(points).spread());
}

}  // namespace Gudhi::ext

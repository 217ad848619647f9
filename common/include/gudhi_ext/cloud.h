#pragma once

#include <gudhi_ext/table.h>

namespace Gudhi::ext {

/// How far apart two rows are.
enum class Distance : std::uint8_t {
  euclidean,    ///< In the caller's units.
  cosine,       ///< Euclidean, once each row is scaled to length 1.
  correlation,  ///< The same, once each row has lost its mean.
  precomputed,  ///< The rows are those of a square, symmetric matrix of distances.
};

/// A view of rows, with the distance between them.
struct Cloud {
  Cloud(Points_view points, Distance distance = Distance::euclidean) : rows(points), distance(distance) {}
  Cloud(const Points& points, Distance distance = Distance::euclidean) : Cloud(points.view(), distance) {}
  Cloud(Sparse_view points, Distance distance = Distance::euclidean) : rows(points), distance(distance) {}

  std::size_t size() const {
    return std::visit([](const auto& view) { return view.rows(); }, rows);
  }

  std::variant<Points_view, Sparse_view> rows;  ///< One a point.
  Distance distance;                            ///< See `Distance`.
};

}  // namespace Gudhi::ext

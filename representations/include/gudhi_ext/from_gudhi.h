/// \file
/// GUDHI's objects, as the input of this library. These are templates, so no header of GUDHI's is included here.
#pragma once

#include <gudhi_ext/graph.h>

#include <algorithm>
#include <limits>
#include <optional>

namespace Gudhi::ext {

/// The graph of a `Gudhi::Simplex_tree` of dimension at most 1, with any options.
///
/// Vertex i is the tree's i-th smallest, which is the order of `complex_vertex_range()`. Filtration values play no
/// part.
template <class Simplex_tree>
Graph graph_of(const Simplex_tree& tree) {
  if (tree.dimension() > 1) {
    throw std::invalid_argument(
        "the Simplex_tree has dimension " + std::to_string(tree.dimension()) +
        ", so it is no graph; its vertices and edges alone would have the cycles that its triangles fill");
  }
  const auto handles = tree.complex_vertex_range();
  const std::vector vertices(handles.begin(), handles.end());
  const auto number_of = [&](auto vertex) {
    return static_cast<Index>(std::ranges::lower_bound(vertices, vertex) - vertices.begin());
  };
  std::vector<std::array<Index, 2>> edges;
  for (const auto& simplex : tree.skeleton_simplex_range(1)) {
    if (tree.dimension(simplex) == 0) continue;
    const auto ends = tree.simplex_vertex_range(simplex);
    edges.push_back({number_of(*ends.begin()), number_of(*std::next(ends.begin()))});
  }
  return {vertices.size(), edges};
}

/// A row for each item of a range. An item is a range of coordinates, such as a `std::vector` or one of CGAL's points,
/// or a (birth, death) pair, as in `intervals_in_dimension`.
template <class Range>
Points points_of(Range&& range) {
  const auto as_double = [](const auto& number) {
    if constexpr (requires { static_cast<double>(number); }) {
      return static_cast<double>(number);
    } else {
      return to_double(number);  // CGAL's exact numbers
    }
  };
  Points points;
  std::vector<double> row;
  for (const auto& item : range) {
    row.clear();
    if constexpr (requires { item.cartesian_begin(); }) {
      std::transform(item.cartesian_begin(), item.cartesian_end(), std::back_inserter(row), as_double);
    } else if constexpr (requires { std::begin(item); }) {
      std::transform(std::begin(item), std::end(item), std::back_inserter(row), as_double);
    } else {
      const auto& [birth, death] = item;
      row = {as_double(birth), as_double(death)};
    }
    if (points.rows() == 0) points = Points(0, row.size());
    points.append(row);
  }
  return points;
}

/// The diagrams of a computed `Persistent_cohomology`, for the dimensions from 0 to `max_dimension`. Their rows are
/// (birth, death), sorted, and a class that never dies has an infinite death.
///
/// By default there is a diagram for each dimension that GUDHI has computed. That number follows the complex, so give
/// `max_dimension` where several complexes are to make one table. GUDHI leaves the complex's top dimension out, and so
/// its diagram empty, unless the cohomology was made with `persistence_dim_max`.
template <class Persistent_cohomology>
std::vector<Points> diagrams_of(Persistent_cohomology& persistence, std::optional<int> max_dimension = {}) {
  static_assert(std::numeric_limits<typename Persistent_cohomology::Filtration_value>::has_infinity,
                "GUDHI marks a class that never dies by infinity, so the filtration must be of floats or doubles");
  const int last = max_dimension ? *max_dimension : static_cast<int>(persistence.betti_numbers().size()) - 1;
  std::vector<Points> diagrams;
  for (int dimension = 0; dimension <= last; ++dimension) {
    auto intervals = persistence.intervals_in_dimension(dimension);
    std::ranges::sort(intervals);
    diagrams.push_back(intervals.empty() ? Points(0, 2) : points_of(intervals));
  }
  return diagrams;
}

}  // namespace Gudhi::ext

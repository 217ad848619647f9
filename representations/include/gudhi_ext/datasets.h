#pragma once

#include <gudhi_ext/execution.h>
#include <gudhi_ext/graph.h>

#include <filesystem>

namespace Gudhi::ext {

/// A data set in the format of the TUDataset collection.
struct Tu_dataset {
  std::string name;           ///< What the names of its files start with.
  std::vector<Graph> graphs;  ///< With the labels and attributes of their vertices and edges, where the set has them.
  std::vector<std::string> target;  ///< One label a graph, or none. Numbers are spelt one way: "1.0" becomes "1".
  Points graph_attributes{};        ///< One row a graph, such as the targets of a regression; or no rows.
};

/// Reads a zip or a folder that holds one TU data set, at any depth.
///
/// A malformed file gives a `std::invalid_argument` that names the file and line, and a path that cannot be read a
/// `std::filesystem::filesystem_error`.
Tu_dataset read_tu(const std::filesystem::path& path, const Execution& execution = {});

/// The settings of `make_orbits`. The defaults make ORBIT5K.
struct Orbit_options {
  std::size_t orbits_per_rate = 1000;                ///< The size of each class.
  std::size_t points_per_orbit = 1000;               ///< The size of each cloud.
  std::vector<double> rates{2.5, 3.5, 4, 4.1, 4.3};  ///< One class for each.
  std::uint64_t seed = 0;                            ///< Fixes the starting points.
};

/// Point clouds in the unit square, class after class.
struct Orbits {
  Points points;            ///< All the orbits, one after the other.
  std::vector<int> target;  ///< For each orbit, the number of its rate.

  /// The i-th orbit.
  Points_view operator[](std::size_t i) const {
    const std::size_t length = points.rows() / target.size();
    return points.view().slice(i * length, (i + 1) * length);
  }
};

/// Orbits of the linked twist map: x <- x + r y (1 - y) mod 1, then y <- y + r x (1 - x) mod 1.
Orbits make_orbits(const Orbit_options& options = {}, const Execution& execution = {});

}  // namespace Gudhi::ext

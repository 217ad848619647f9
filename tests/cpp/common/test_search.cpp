#include <doctest/doctest.h>

#include "common/src/search/nearest.h"
#include "tests/cpp/samples.h"

namespace Gudhi::ext {
namespace {

Foot nearest_by_trying_all(const Cell_set& cells, Point query) {
  Foot best;
  for (Index i = 0; i < cells.vertices().rows() + cells.edges().size(); ++i) {
    const bool is_edge = i >= cells.vertices().rows();
    const Foot foot = cells.foot(query, {is_edge, is_edge ? i - static_cast<Index>(cells.vertices().rows()) : i});
    if (foot.beats(best)) best = foot;
  }
  return best;
}

}  // namespace

TEST_CASE("the filtered search finds exactly the nearest cell, on ties, far origins, outliers and tiny gaps") {
  Random random(0);
  for (int trial = 0; trial < 240; ++trial) {
    const std::size_t dimension = 1 + random.below(trial % 2 == 0 ? 3 : 40), size = 1 + random.below(60);
    Points vertices = random_points(size, dimension, random, trial % 3 == 0);
    Points queries = random_points(1 + random.below(packet_size), dimension, random, trial % 3 == 0);
    const double scale = std::array{1.0, 1e-4, 1e100, 1.0, 1.0}[trial % 5], shift = trial % 5 == 1 ? 1e8 : 0;
    for (Points* points : {&vertices, &queries}) {
      for (double& value : points->values()) value = value * scale + shift;
    }
    if (trial % 5 == 3) vertices[0][0] = std::pow(10, trial / 3);
    if (trial % 10 == 8) queries[0][0] = vertices[size / 2][0] = 0.9 * vertices[0][0];
    if (trial % 5 == 4) queries[0][0] = std::pow(10, trial / 5);
    const Cell_set cells(Frame(vertices), vertices, random_edges(size, 2 * size, random));
    const Cell_set centers(Frame(vertices), vertices);

    Packet packet;
    packet.load(cells.frame(), queries);
    Lane_feet feet;
    cells.find_nearest(packet, feet);
    const std::vector<Index> nearest = nearest_centers(centers, queries);
    for (std::size_t i = 0; i < queries.rows(); ++i) {
      const Foot expected = nearest_by_trying_all(cells, queries[i]);
      CAPTURE(trial);
      REQUIRE(feet[i].squared_distance == expected.squared_distance);
      REQUIRE((feet[i].cell == expected.cell));
      REQUIRE(nearest[i] == nearest_by_trying_all(centers, queries[i]).cell.index);
    }
  }
}

}  // namespace Gudhi::ext

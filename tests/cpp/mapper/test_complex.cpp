#include <doctest/doctest.h>
#include <gudhi_ext/mapper.h>

#include <set>

#include "tests/cpp/samples.h"

namespace Gudhi::ext {

TEST_CASE("the nerve has an edge exactly where two nodes share a member") {
  Random random(0);
  const Points points = random_points(400, 2, random, true);
  const Mapper_complex complex = mapper(points, points, {.resolutions = {3, 2}, .max_dimension = 1}, {2});
  Matrix<Index> expected(0, 2);
  for (Index a = 0; a < complex.nodes.size(); ++a) {
    const std::set members(complex.nodes[a].members.begin(), complex.nodes[a].members.end());
    for (Index b = a + 1; b < complex.nodes.size(); ++b) {
      if (std::ranges::any_of(complex.nodes[b].members, [&](Index row) { return members.contains(row); })) {
        expected.append(std::array{a, b});
      }
    }
  }
  REQUIRE(complex.simplices.size() == 2);
  CHECK(complex.simplices[1] == expected);
  CHECK(complex.noise.empty());
}

TEST_CASE("a caller's clusterer is checked, and its noise is listed") {
  const Points points{{0}, {1}, {2}};
  const auto answering = [](std::vector<int> labels) {
    return Mapper_options{.resolutions = {1},
                          .clusterer = [labels = std::move(labels)](Points_view) { return labels; }};
  };
  CHECK(mapper(points, points, answering({7, -1, 7})).noise == std::vector<Index>{1});
  CHECK(mapper(points, points, answering({-1, -1, -1})).simplices.empty());
  CHECK_THROWS_AS(mapper(points, points, answering({0})), std::invalid_argument);
}

}  // namespace Gudhi::ext

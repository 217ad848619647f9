#include <doctest/doctest.h>
#include <gudhi_ext/mapper.h>

#include <numbers>
#include <set>

#include "common/src/numeric/geometry.h"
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

TEST_CASE("every lens by name sees the loop of an ellipse") {
  Random random(0);
  Points circle(0, 2);
  for (int i = 0; i < 300; ++i) {
    const double angle = 2 * std::numbers::pi * random.uniform();
    circle.append(std::array{2 * std::cos(angle), std::sin(angle)});
  }
  for (const Lens& lens :
       {Lens::principal(), Lens::principal(1), Lens::spectral(), Lens::eccentricity(), Lens::density()}) {
    const Mapper_complex complex = mapper(circle, {lens}, {.resolutions = {6}});
    CHECK(complex.simplices.at(1).rows() == complex.nodes.size());
    CHECK(complex.lenses.rows() == 300);
  }
}

TEST_CASE("noise joins the cluster of its nearest clustered point") {
  Random random(0);
  const Points points = random_points(500, 3, random);
  std::vector<int> labels(points.rows());
  for (int& label : labels) label = random.uniform() < 0.7 ? -1 : static_cast<int>(random.below(4));
  std::vector<std::vector<Index>> expected(4);
  for (Index row = 0; row < points.rows(); ++row) {
    const auto gap_to = [&](Index other) {
      return labels[other] < 0 ? infinity : squared_distance(points[row], points[other]);
    };
    expected[labels[std::ranges::min(first_indices(points.rows()), {}, gap_to)]].push_back(row);
  }
  const Mapper_options options{
      .resolutions = {1}, .clusterer = [&](Points_view) { return labels; }, .noise = Noise::attach};
  CHECK(std::ranges::equal(mapper(points, points, options).nodes, expected, {}, &Mapper_node::members));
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

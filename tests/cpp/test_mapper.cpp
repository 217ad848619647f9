#include <doctest/doctest.h>
#include <gudhi_ext/mapper.h>
#include <gudhi_ext/spine.h>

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

TEST_CASE("a refused or stopped fit leaves the classifier as it was") {
  Random random(0);
  const Points points = random_points(60, 2, random);
  const std::vector<int> labels = noisy_labels(points, 2, random);
  Spine_classifier classifier;
  CHECK_THROWS_AS(classifier.predict(points), std::logic_error);
  const std::string before = classifier.fit(points, labels).to_json();

  CHECK_THROWS_AS(classifier.fit(points, std::vector<int>(60, 0)), std::invalid_argument);
  CHECK_THROWS_AS(classifier.fit(points, std::vector<int>(60, 2)), std::invalid_argument);
  CHECK_THROWS_AS(classifier.fit(points, std::vector{0, 1}), std::invalid_argument);
  CHECK_THROWS_AS(classifier.predict(Points{{1, NAN}}), std::invalid_argument);
  const auto stop = [](const Progress&) { throw std::runtime_error("stop"); };
  CHECK_THROWS_WITH(classifier.fit(points, labels, {1, stop}), "stop");
  CHECK(classifier.to_json() == before);
  CHECK(accuracy_by_budget(points, labels, std::array{Budget::count(6)}, {}, 2, {2})[0][0] > 0.4);
}

}  // namespace Gudhi::ext

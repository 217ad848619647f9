#include <doctest/doctest.h>
#include <gudhi_ext/spine.h>

#include "tests/cpp/samples.h"

namespace Gudhi::ext {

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

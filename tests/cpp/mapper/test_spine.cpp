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
  CHECK(classifier.to_json() == before);

  const Points others = random_points(60, 2, random);
  for (const std::size_t last_step : {0, 6}) {
    const auto stop = [&](const Progress& progress) {
      if (progress.done >= last_step) throw std::runtime_error("stop");
    };
    CHECK_THROWS_WITH(classifier.fit(others, labels, {1, stop}), "stop");
    CHECK(classifier.to_json() == before);
  }
  CHECK(classifier.fit(others, labels).to_json() != before);
}

TEST_CASE("a budget curve scores rows that the fit has not seen") {
  Random random(0);
  const Points points = random_points(300, 2, random);
  std::vector<int> sides, coins;
  for (std::size_t i = 0; i < points.rows(); ++i) {
    sides.push_back(points[i][0] > points[i][1] ? 1 : 0);
    coins.push_back(static_cast<int>(random.below(2)));
  }
  const std::array budgets{Budget::share(1)};
  CHECK(std::ranges::min(accuracy_by_budget(points, sides, budgets, {}, 2, {2}).values()) > 0.9);
  CHECK(std::ranges::max(accuracy_by_budget(points, coins, budgets, {}, 2, {2}).values()) < 0.65);
}

TEST_CASE("the decision function is a margin for two classes, and minus the distances for more") {
  Spine_model model{{{Points{{0}}, {}}, {Points{{4}}, {}}}, {{0}, {1}, {}}};
  CHECK(Spine_classifier::from_model(model).decision_function(Points{{1}, {2}, {4}}) == Points{{-0.5}, {0}, {1}});
  model.graphs.push_back({Points{{9}}, {}});
  CHECK(Spine_classifier::from_model(model).decision_function(Points{{1}}) == Points{{-1, -3, -8}});
}

}  // namespace Gudhi::ext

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

TEST_CASE("sparse rows with weights give the model of the dense rows that have weight") {
  const std::vector<std::int64_t> starts{0, 1, 1, 3, 4, 5}, columns{0, 0, 1, 1, 1};
  const std::vector<double> values{1, 4, 5, 7, 1e9}, weights{1, 1, 1, 1, 0};
  const Sparse_view sparse{starts, columns, values, 2};
  const Points dense{{1, 0}, {0, 0}, {4, 5}, {0, 7}};
  const Spine_classifier of_sparse = Spine_classifier().fit(sparse, std::vector{0, 0, 1, 1, 9}, {}, weights);
  CHECK(of_sparse.to_json() == Spine_classifier().fit(dense, std::vector{0, 0, 1, 1}).to_json());
  CHECK(of_sparse.predict(sparse) == std::vector{0, 0, 1, 1, 1});
  CHECK_THROWS_AS(of_sparse.predict(Sparse_view{starts, starts, values, 2}), std::invalid_argument);
  CHECK_THROWS_AS(Spine_classifier().fit(dense, std::vector{0, 0, 1, 1}, {}, weights), std::invalid_argument);
}

TEST_CASE("a model's bounds, warps, scales, offsets and shares act as documented, and are stored") {
  Spine_model model{{{Points{{0}}, {}}, {Points{{12}}, {}}}, {{0}, {1}, {}}};
  model.embedding.warps = {{{0, 2, 4}, {0, 2, 3}}};
  model.embedding.bounds = {{-1, 6}};
  model.graphs[0].offset = 3;
  model.graphs[0].shares = Points{{0.75, 0.25}};
  model.graphs[1].scale = 2;
  const auto classifier = Spine_classifier::from_json(Spine_classifier::from_model(model).to_json());
  CHECK(classifier.distances(Points{{0}, {100}}) == Points{{3, 14}, {5, 6}});
  CHECK(classifier.probabilities(Points{{0}}) == Points{{0.75, 0.25}});

  model.embedding.warps[0].images = {0, 2, 2};
  CHECK_THROWS_AS(Spine_classifier::from_model(model), std::invalid_argument);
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

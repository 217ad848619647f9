#include <doctest/doctest.h>
#include <gudhi_ext/atol.h>
#include <gudhi_ext/datasets.h>
#include <gudhi_ext/diagram_atol.h>
#include <gudhi_ext/heat_kernel.h>
#include <gudhi_ext/image_persistence.h>

#include "common/src/numeric/geometry.h"
#include "tests/cpp/samples.h"

namespace Gudhi::ext {

TEST_CASE("Atol's reference values, from every quantiser that can find its centres") {
  const Points a{{1, 2, 4}, {1, 4, 0}, {1, 0, 4}}, b{{4, 2, 0}, {4, 4, 0}, {4, 0, 2}}, c{{3, 2, -1}, {1, 2, -1}};
  const std::vector<Measure> measures{a, b, c};
  for (const Quantiser quantiser : {Quantiser::lloyd, Quantiser::macqueen}) {
    Atol atol({.quantiser = quantiser, .given_centers = {Points{{2, 1, 3}, {3, 3, 0}}}});
    const Matrix<double> features = atol.fit(measures).transform(measures);
    CHECK(features[0][1] == doctest::Approx(1.18168665));
    CHECK(features[2][0] == doctest::Approx(1.25157463));
  }
  CHECK(Atol({.n_centers = 1}).fit(measures).codebooks()[0].bandwidths[0] == doctest::Approx(3.20156));
  CHECK_THROWS_AS(Atol().transform(measures), std::logic_error);
  CHECK_THROWS_AS(Atol().fit(std::vector<Measure>{{a, std::array{1.0}}}), std::invalid_argument);
}

TEST_CASE("weights by persistence and by a function agree, and a file asks for the function") {
  const Points diagram{{0, 1}, {1, 4}, {2, 4}, {0, infinity}};
  const std::vector<Measure> samples{diagram};
  const auto squared_lengths = [](Points_view points) {
    std::vector<double> weights(points.rows());
    for (std::size_t i = 0; i < points.rows(); ++i) weights[i] = square(points[i][1] - points[i][0]);
    return weights;
  };
  Atol by_power({.weighting = Weighting::persistence, .n_centers_by_position = {3}, .persistence_power = 2});
  Atol by_function({.n_centers = 3, .weighting = Weighting::custom, .custom_weighting = squared_lengths});
  CHECK(by_power.fit(samples).transform(samples) == by_function.fit(samples).transform(samples));
  CHECK(Atol::from_json(by_power.to_json()).transform(samples) == by_power.transform(samples));
  CHECK_THROWS_AS(Atol::from_json(by_function.to_json()).transform(samples), std::invalid_argument);
}

TEST_CASE("Diagram_atol takes weights for multiplicities") {
  const Points once{{0, 1}, {1, 4}, {2, infinity}};
  const Points repeated{{0, 1}, {1, 4}, {2, infinity}, {0, 1}, {2, infinity}};
  const Diagram_atol atol = Diagram_atol().fit(std::vector<Measure>{once});
  const std::vector<Measure> samples{{once, std::vector{2.0, 1.0, 2.0}}, repeated};
  const Matrix<double> features = atol.transform(samples), parts = atol.contributions(std::span(samples).first(1));
  for (std::size_t column = 0; column < features.cols(); ++column) {
    CHECK(features[0][column] == doctest::Approx(features[1][column]));
    CHECK(features[0][column] == doctest::Approx(parts[0][column] + parts[1][column] + parts[2][column]));
  }
  CHECK_THROWS_AS(Diagram_atol().transform(samples), std::logic_error);
}

TEST_CASE("from images of every shape to features, on any threads and through a file") {
  Random random(0);
  std::vector<Points> images;
  for (std::size_t i = 0; i < 36; ++i) images.push_back(random_points(1 + i / 6 * 5, 1 + i % 6 * 3, random));
  const auto diagrams = as_measures(image_persistence(std::vector<Points_view>(images.begin(), images.end()), {}, {2}));
  const Diagram_atol atol = Diagram_atol().fit(diagrams);
  const Matrix<double> features = atol.transform(diagrams);
  CHECK(features.cols() == atol.features().size());
  CHECK(features == Diagram_atol::from_json(Diagram_atol().fit(diagrams, {2}).to_json()).transform(diagrams, {2}));
}

TEST_CASE("threads change nothing from orbits to features") {
  const Orbits orbits = make_orbits({.orbits_per_rate = 2, .points_per_orbit = 600});
  std::vector<Measure> measures;
  measures.reserve(orbits.target.size());
  for (std::size_t i = 0; i < orbits.target.size(); ++i) measures.emplace_back(orbits[i]);
  const auto features = [&](int threads) {
    return Atol({.n_centers = 5}).fit(measures, {threads}).transform(measures, {threads});
  };
  CHECK(features(1) == features(2));
}

TEST_CASE("measures, samples and batches keep the temporaries that they are made of") {
  const auto make_graphs = [] {
    return std::vector{Graph(4, Edges{{0, 1}, {1, 2}, {2, 0}, {2, 3}}), Graph(3, Edges{{0, 1}})};
  };
  const std::array times{1.0};
  const std::vector<Graph> graphs = make_graphs();
  const Matrix<Points> diagrams = heat_kernel_persistence(graphs, times);
  const Atol atol = Atol().fit(as_measures(diagrams));
  const Matrix<double> expected = atol.transform(as_measures(diagrams));

  const Graph_batch batch = make_graphs();
  const auto measures = as_measures(heat_kernel_persistence(batch, times));
  const Samples samples = as_measures(heat_kernel_persistence(batch, times));
  const Matrix<Measure> copies{
      {Points(diagrams[0][0]), Points(diagrams[0][1]), Points(diagrams[0][2]), Points(diagrams[0][3])}};
  const Measure weighted(Points{{0, 1}}, std::vector{3.0});
  const std::vector<Points> overwriting(64, Points(1, 2, 1e9));
  CHECK(weighted.weights[0] + std::get<Points_view>(weighted.points)[0][1] == 4);
  CHECK(atol.transform(measures) == expected);
  CHECK(atol.transform(samples) == expected);
  CHECK(std::ranges::equal(atol.transform(copies)[0], expected[0]));
}

}  // namespace Gudhi::ext

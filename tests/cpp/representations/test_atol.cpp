#include <doctest/doctest.h>
#include <gudhi_ext/atol.h>
#include <gudhi_ext/datasets.h>
#include <gudhi_ext/heat_kernel.h>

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

#include <doctest/doctest.h>
#include <gudhi_ext/alpha_persistence.h>
#include <gudhi_ext/datasets.h>
#include <gudhi_ext/graph_atol.h>
#include <gudhi_ext/heat_kernel.h>

#include <fstream>

#include "representations/src/persistence/ranked_graph.h"
#include "tests/cpp/samples.h"

namespace Gudhi::ext {
namespace {

using Edges = std::vector<std::array<Index, 2>>;

std::vector<std::tuple<int, Index, Index>> sorted(const Ranked_pairs& pairs) {
  std::vector<std::tuple<int, Index, Index>> all;
  int part = 0;
  for (const auto* list : {&pairs.ord0, &pairs.rel1, &pairs.ext0, &pairs.ext1}) {
    for (const auto [low, high] : *list) {
      if (low != high) all.emplace_back(part, low, high);
    }
    ++part;
  }
  std::ranges::sort(all);
  return all;
}

}  // namespace

TEST_CASE("shrinking keeps every pair that GUDHI finds on the whole graph") {
  Random random(0);
  Job job({});
  for (int trial = 0; trial < 300; ++trial) {
    const std::size_t size = 2 + random.below(trial % 10 == 0 ? 150 : 25);
    Ranked_graph graph{first_indices(size), {}};
    for (const auto [low, high] : random_edges(size, size * (2 + trial % 5) / 3, random))
      graph.edges.push_back({low, high});
    std::ranges::sort(graph.edges, {}, &Rank_pair::high);
    Ranked_pairs whole, shrunk;
    pair_by_cohomology(graph, whole, job);
    shrink(graph, shrunk, job);
    pair_by_cohomology(graph, shrunk, job);
    REQUIRE(sorted(shrunk) == sorted(whole));
  }
}

TEST_CASE("extended persistence of a small graph") {
  const Graph graph(6, Edges{{0, 2}, {1, 2}, {0, 3}, {2, 5}, {3, 4}, {3, 5}, {5, 3}, {1, 1}});
  const std::vector<double> values{1, 2, 3, 4, 5, 6};
  CHECK(extended_persistence(graph, values) == Extended_diagram{{{2, 3}}, {{4, 5}}, {{1, 6}}, {{1, 6}}});
  CHECK(extended_persistence_pairs(graph, values).rel1 == Matrix<Index>{{3, 4}});
}

TEST_CASE("the signature of a path at short, long and endless times") {
  const Matrix<double> signature =
      heat_kernel_signature(Graph(4, Edges{{0, 1}, {1, 2}}), std::array{1.0, 200.0, 1e300});
  CHECK(signature[0][0] == doctest::Approx(0.46777354));
  CHECK(signature[1][1] == doctest::Approx(0.5));
  CHECK(signature[2][2] == doctest::Approx(0.25));
  CHECK(signature[3][0] == 1);
}

TEST_CASE("bad graphs are refused") {
  CHECK_THROWS_AS(Graph(2, Edges{{0, 2}}), std::invalid_argument);
  CHECK_THROWS_AS(Graph(2, Edges{{0, 1}, {1, 0}}, std::array{1.0, 2.0}), std::invalid_argument);
  CHECK_THROWS_AS(Graph(SIZE_MAX, {}), std::invalid_argument);
  using Numbers = std::vector<std::int64_t>;
  CHECK_THROWS_AS(Graph::from_adjacency(Numbers{0, 1, 5}, Numbers{1, 0}, std::array{1.0, 1.0}), std::invalid_argument);
  CHECK_THROWS_AS(Graph::from_adjacency(Numbers{0, 1, 2}, Numbers{1, 7}, std::array{1.0, 1.0}), std::invalid_argument);
}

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

TEST_CASE("alpha diagrams of a square with a repeated corner") {
  const Points square{{0, 0}, {2, 0}, {0, 2}, {2, 2}, {0, 0}}, line{{0, 0, 0}, {0, 0, 2}};
  const Matrix<Points> diagrams = alpha_persistence(std::array{square.view(), line.view()}, {}, {2});
  CHECK(diagrams[0][1] == Points{{1, 2}});
  CHECK(diagrams[1][0] == Points{{0, 1}, {0, INFINITY}});
}

TEST_CASE("from TU files to features") {
  const auto folder = std::filesystem::temp_directory_path() / ("tu-" + std::to_string(std::random_device{}()));
  std::filesystem::create_directory(folder);
  std::ofstream(folder / "T_A.txt") << "\xEF\xBB\xBF" << "1, 2\r\n\r\n3 4\n5\t4";
  std::ofstream(folder / "T_graph_indicator.txt") << "1\n1\n2\n2\n2\n";
  std::ofstream(folder / "T_node_labels.txt") << "C\n1.0\nC\nC\n1\n";
  const Tu_dataset data = read_tu(folder);
  CHECK(data.graphs.at(0).labels() == std::vector<std::string>{"C", "1"});
  CHECK(data.graphs.at(1).num_edges() == 2);
  const Matrix<double> features = Graph_atol::fit(data.graphs).transform(data.graphs);
  CHECK(!std::ranges::equal(features[0], features[1]));

  std::ofstream(folder / "T_A.txt") << "1, 2\n2, 3\n";
  CHECK_THROWS_WITH(read_tu(folder), "T_A.txt, line 2: the edge (2, 3) joins graph 1 to graph 2");
  std::filesystem::remove_all(folder);
  CHECK_THROWS_AS(read_tu(folder), std::filesystem::filesystem_error);
}

}  // namespace Gudhi::ext

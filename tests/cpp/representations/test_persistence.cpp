#include <doctest/doctest.h>
#include <gudhi_ext/alpha_persistence.h>
#include <gudhi_ext/extended_persistence.h>

#include "representations/src/persistence/ranked_graph.h"
#include "tests/cpp/samples.h"

namespace Gudhi::ext {
namespace {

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

TEST_CASE("each rule of shrinking takes away what it is for") {
  const auto edges_left = [](std::size_t size, std::vector<Rank_pair> edges) {
    std::ranges::sort(edges, {}, &Rank_pair::high);
    Ranked_graph graph{first_indices(size), std::move(edges)};
    Ranked_pairs pairs;
    Job job({});
    shrink(graph, pairs, job);
    return graph.edges.size();
  };
  std::vector<Rank_pair> clique;
  for (Index high = 0; high < 20; ++high) {
    for (Index low = 0; low < high; ++low) clique.push_back({low, high});
  }
  CHECK(edges_left(20, clique) == 1);                                           // shortcuts
  CHECK(edges_left(5, {{0, 1}, {1, 2}, {2, 3}, {3, 4}}) == 1);                  // a monotone path
  CHECK(edges_left(5, {{0, 4}, {1, 4}, {2, 4}, {3, 4}}) == 1);                  // leaves
  CHECK(edges_left(6, {{0, 2}, {1, 2}, {1, 5}, {0, 4}, {3, 4}, {3, 5}}) == 1);  // a cycle of two zigzags
}

TEST_CASE("extended persistence of a small graph") {
  const Graph graph(6, Edges{{0, 2}, {1, 2}, {0, 3}, {2, 5}, {3, 4}, {3, 5}, {5, 3}, {1, 1}});
  const std::vector<double> values{1, 2, 3, 4, 5, 6};
  CHECK(extended_persistence(graph, values) == Extended_diagram{{{2, 3}}, {{4, 5}}, {{1, 6}}, {{1, 6}}});
  CHECK(extended_persistence_pairs(graph, values).rel1 == Matrix<Index>{{3, 4}});
}

TEST_CASE("alpha diagrams of a square with a repeated corner") {
  const Points square{{0, 0}, {2, 0}, {0, 2}, {2, 2}, {0, 0}}, line{{0, 0, 0}, {0, 0, 2}};
  const Matrix<Points> diagrams = alpha_persistence(std::array{square.view(), line.view()}, {}, {2});
  CHECK(diagrams[0][1] == Points{{1, 2}});
  CHECK(diagrams[1][0] == Points{{0, 1}, {0, INFINITY}});
}

}  // namespace Gudhi::ext

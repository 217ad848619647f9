#include <doctest/doctest.h>
#include <gudhi_ext/alpha_persistence.h>
#include <gudhi_ext/extended_persistence.h>

#include "representations/src/persistence/ranked_graph.h"
#include "representations/src/persistence/rings.h"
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

TEST_CASE("every route finds the pairs that GUDHI finds on the whole graph") {
  Random random(0);
  Job job({});
  for (int trial = 0; trial < 300; ++trial) {
    const std::size_t size = 2 + random.below(trial % 10 == 0 ? 150 : 25);
    const Edges edges = random_edges(size, size * (2 + trial % 7) / 3, random);
    Ranked_graph graph{first_indices(size), {}};
    for (const auto [low, high] : edges) graph.edges.push_back({low, high});
    std::ranges::sort(graph.edges, {}, &Rank_pair::high);
    Ranked_pairs whole, swept, chosen;
    pair_by_cohomology(graph, whole, job);

    pair_branches(size, graph.edges, swept);
    Ranked_pairs shrunk = swept, of_core;
    pair_by_spanning_forest(graph, swept.ext1, job);
    REQUIRE(sorted(swept) == sorted(whole));

    remove_shortcuts(graph, shrunk.ext1);
    shrink(graph, shrunk.ext1, job);
    pair_by_cohomology(graph, of_core, job);
    std::ranges::copy(of_core.ext1, std::back_inserter(shrunk.ext1));
    REQUIRE(sorted(shrunk) == sorted(whole));

    std::vector<double> values(size);
    std::iota(values.begin(), values.end(), 0);
    Extended_pairs found = extended_persistence_pairs(Graph(size, edges), values);
    const std::array lists{&chosen.ord0, &chosen.rel1, &chosen.ext0, &chosen.ext1};
    for (std::size_t part = 0; part < lists.size(); ++part) {
      const Matrix<Index>& rows = *found.parts()[part];
      for (std::size_t i = 0; i < rows.rows(); ++i) lists[part]->push_back({rows[i][0], rows[i][1]});
    }
    REQUIRE(sorted(chosen) == sorted(whole));
  }
}

TEST_CASE("each rule of shrinking takes away what it is for") {
  const auto edges_left = [](std::size_t size, std::vector<Rank_pair> edges) {
    std::ranges::sort(edges, {}, &Rank_pair::high);
    Ranked_graph graph{first_indices(size), std::move(edges)};
    std::vector<Rank_pair> cycles;
    Job job({});
    shrink(graph, cycles, job);
    return graph.edges.size();
  };
  std::vector<Rank_pair> clique;
  for (Index high = 0; high < 20; ++high) {
    for (Index low = 0; low < high; ++low) clique.push_back({low, high});
  }
  CHECK(edges_left(20, clique) == 0);                                           // shortcuts
  CHECK(edges_left(5, {{0, 4}, {1, 4}, {2, 4}, {3, 4}}) == 0);                  // leaves
  CHECK(edges_left(6, {{0, 2}, {1, 2}, {1, 5}, {0, 4}, {3, 4}, {3, 5}}) == 0);  // a cycle of two zigzags
}

TEST_CASE("fused rings peel away, and a bridged pair is a core") {
  const Edges fused{{0, 1}, {1, 2}, {2, 3}, {3, 0}, {2, 4}, {4, 5}, {5, 3}, {5, 6}, {6, 7}, {7, 8}, {8, 6}};
  CHECK(Rings(Graph(9, fused)).size() == 3);
  CHECK(!Rings(Graph(9, fused)).has_core());
  const Rings bridged(Graph(6, Edges{{0, 2}, {0, 3}, {0, 4}, {1, 2}, {1, 3}, {1, 4}, {4, 5}}));
  CHECK((bridged.size() == 0 && bridged.is_in_core(4) && !bridged.is_in_core(5)));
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

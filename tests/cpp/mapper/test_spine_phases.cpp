#include <doctest/doctest.h>

#include "mapper/src/spine/model/quotas.h"
#include "mapper/src/spine/phases/annealing.h"
#include "mapper/src/spine/phases/fitting.h"
#include "mapper/src/spine/phases/growth.h"
#include "mapper/src/spine/phases/pruning.h"
#include "mapper/src/spine/phases/screening.h"
#include "tests/cpp/mapper/naive_spine.h"
#include "tests/cpp/samples.h"

namespace Gudhi::ext::spine {
namespace {

// The same random graphs, for the fast phases and for the naive ones.
struct Scene {
  Scene(std::uint64_t seed, std::size_t rows, bool on_lattice)
      : random(seed),
        points(random_points(rows, 2 + seed % 4, random, on_lattice)),
        labels(noisy_labels(points, 2 + static_cast<int>(seed % 2), random)),
        weights(rows, 1),
        data{points, labels, 2 + seed % 2, weights} {
    for (std::size_t c = 0; c < data.classes; ++c) {
      const std::size_t size = 1 + random.below(9);
      slow.push_back(
          {random_points(size, points.cols(), random, on_lattice), random_edges(size, random.below(3 * size), random)});
      fast.emplace_back(Frame(points), slow.back().vertices, slow.back().edges);
    }
  }

  bool agree() const {
    return std::ranges::equal(fast, slow, [](const Class_graph& ours, const naive::Graph& theirs) {
      return Points(ours.vertices()) == theirs.vertices && std::ranges::equal(ours.edges(), theirs.edges);
    });
  }

  Random random;
  Points points;
  std::vector<int> labels;
  std::vector<double> weights;
  Training_set data;
  Class_graphs fast;
  naive::Graphs slow;
  Job job{Execution{}};
};

}  // namespace

TEST_CASE("incremental screening, growth and pruning make the naive choices") {
  std::size_t all_fallbacks = 0, all_forced = 0;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    Scene scene(seed, 120, seed % 3 == 0);
    const Split split = split_rows(scene.data, first_indices(120), 40, scene.random);
    screen_edges(scene.fast, scene.data, split.validation, scene.job);
    naive::screen(scene.slow, scene.data, split.validation);
    REQUIRE(scene.agree());

    const auto validation = scene.data.by_class(split.validation), fitting = scene.data.by_class(split.fitting);
    for (int c = 0; c < std::ssize(validation); ++c) {
      std::size_t fallbacks = 0;
      for (int i = 0; i < 9; ++i) fallbacks += naive::insert(scene.slow, c, scene.points, validation[c], fitting[c]);
      REQUIRE(grow(scene.fast, c, 9, scene.data, validation[c], fitting[c], scene.job) == fallbacks);
      REQUIRE(scene.agree());
      all_fallbacks += fallbacks;
    }

    const std::size_t quota = 1 + seed % 7, forced = naive::prune(scene.slow, quota, scene.data, split.validation);
    REQUIRE(prune(scene.fast, std::vector(validation.size(), quota), scene.data, split.validation, scene.job) ==
            forced);
    REQUIRE(scene.agree());
    all_forced += forced;
  }
  CHECK(all_fallbacks > 0);
  CHECK(all_forced > 0);
}

TEST_CASE("the paper's fitting moves the vertices as the naive one does") {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Scene scene(seed, 300, false);
    Random twin = scene.random;
    fit_vertices(scene.fast, scene.data, first_indices(300), {.visits = 900}, scene.random, scene.job);
    naive::fit(scene.slow, scene.data, 3, twin);
    for (std::size_t c = 0; c < scene.fast.size(); ++c) {
      CHECK(squared_distance(scene.fast[c].vertices().values(), scene.slow[c].vertices.values()) < 1e-20);
    }
  }
}

TEST_CASE("annealing follows its schedule") {
  const Points point{{1}};
  Class_graph graph(Frame(point), Points{{0.5}, {-1}, {-2}}, std::vector<Edge>{{0, 1}});
  Random random(0);
  Job job({});
  anneal(graph, point, first_indices(1), random, job);
  std::array gaps{0.5, 2.0, 3.0};
  constexpr std::array hops{0, 1, 3};
  for (int epoch = 0; epoch < 30; ++epoch) {
    for (int v = 0; v < 3; ++v) {
      gaps[v] *= 1 - 0.4 * std::pow(0.05, epoch / 29.0) * std::exp(-hops[v] / (2 * std::pow(0.025, epoch / 29.0)));
    }
  }
  for (int v = 0; v < 3; ++v) CHECK(graph.vertices()[v][0] == doctest::Approx(1 - gaps[v]).epsilon(1e-12));
}

TEST_CASE("quotas go by largest remainder, which a class that was lifted to its least keeps") {
  using Sizes = std::vector<std::size_t>;
  CHECK(largest_remainders(10, Sizes{55, 36, 9}, 1) == Sizes{5, 3, 2});
  CHECK(largest_remainders(4, Sizes{94, 2, 2, 2}, 1) == Sizes{1, 1, 1, 1});

  Random random(0);
  CHECK(apportion_by_size(10, Sizes{55, 36, 9}, random) == Sizes{5, 4, 1});
  CHECK(apportion_by_size(10, Sizes{50, 1, 1, 1, 1, 50}, random) == Sizes{3, 1, 1, 1, 1, 3});
  CHECK(apportion(10, std::vector<double>{1, 0, 0}, Sizes{0, 0, 0}, Sizes{4, 20, 20}, random) == Sizes{4, 3, 3});
  std::size_t first_wins = 0;
  for (int i = 0; i < 200; ++i) first_wins += apportion_by_size(3, Sizes{5, 5}, random).front() - 1;
  CHECK((first_wins > 70 && first_wins < 130));
}

}  // namespace Gudhi::ext::spine

#include <doctest/doctest.h>
#include <gudhi_ext/mapper_questions.h>

#include <numbers>

#include "tests/cpp/samples.h"

namespace Gudhi::ext {
namespace {

Points noisy_ring(std::size_t rows) {
  Random random(0);
  Points ring(0, 2);
  while (ring.rows() < rows) {
    const double angle = 2 * std::numbers::pi * random.uniform(), radius = 1 + random.uniform() / 4;
    ring.append(std::array{radius * std::cos(angle), radius * std::sin(angle)});
  }
  return ring;
}

}  // namespace

TEST_CASE("a locator outlives its arguments, and refuses those of another complex") {
  const Points ring = noisy_ring(200);
  const Mapper_complex complex = mapper(ring);
  const Mapper_locator locator{Mapper_complex(complex), Points(ring)};
  const auto nodes = locator.locate(ring, complex.lenses, {2});
  for (Index node = 0; node < complex.nodes.size(); ++node) {
    for (Index row = 0; row < ring.rows(); ++row)
      REQUIRE(std::ranges::contains(nodes[row], node) == std::ranges::contains(complex.nodes[node].members, row));
  }
  CHECK(locator.locate(Points{{9, 9}}).front().empty());
  CHECK(locator.locate(Points(0, 2)).empty());
  CHECK_THROWS_AS(Mapper_locator(complex, ring, {.resolutions = {3}}), std::invalid_argument);
  CHECK_THROWS_AS(Mapper_locator(complex, noisy_ring(50)), std::invalid_argument);
}

TEST_CASE("one sweep for many groups gives each the contrasts that it has alone") {
  Random random(0);
  Points table = random_points(60, 9, random, true);
  for (double& value : table.values()) value = value == 4 ? std::nan("") : value - 1;
  std::vector<std::vector<Index>> groups(5);
  for (Index row = 0; row < table.rows(); ++row) {
    for (auto& group : groups) {
      if (random.uniform() < 0.3) group.push_back(row);
    }
  }
  const auto strongest = contrast_columns(table, groups, {.categorical = {2, 3}, .max_columns = 2}, {2});
  for (std::size_t group = 0; group < groups.size(); ++group) {
    const auto alone = contrast_columns(table, std::span(groups).subspan(group, 1), {.categorical = {2, 3}}).front();
    const auto summary = [](const Column_contrast& own) { return std::tuple(own.column, own.value, own.effect()); };
    CHECK(std::ranges::equal(strongest[group], std::span(alone).first(2), {}, summary, summary));
  }
  groups[0] = {3, 2};
  CHECK_THROWS_AS(contrast_columns(table, groups), std::invalid_argument);
}

TEST_CASE("the bootstrap confirms a ring's loop, and can be stopped") {
  const Points ring = noisy_ring(300);
  const Mapper_complex complex = mapper(ring);
  const auto features = confidence(complex, ring, {}, {.resamples = 6}, {2});
  REQUIRE(features.size() == 2);
  CHECK(features[1].kind == Mapper_feature::Kind::loop);
  CHECK(features[1].confidence == 1);
  const auto stop = [](const Progress& progress) {
    if (progress.stage == "bootstrap" && progress.done > 0) throw std::runtime_error("stopped");
  };
  CHECK_THROWS_AS(confidence(complex, ring, {}, {.resamples = 100'000}, {2, stop}), std::runtime_error);
}

}  // namespace Gudhi::ext

#include <doctest/doctest.h>
#include <gudhi_ext/atol_fitting.h>
#include <gudhi_ext/diagram_atol.h>

#include "common/src/numeric/geometry.h"
#include "tests/cpp/samples.h"

namespace Gudhi::ext {
namespace {

// Each part is a copy that is gone before the summaries are added, as one read from a disk would be.
template <class Summarise>
Summary summary_in_parts(const Points& points, std::size_t parts, const Summarise& summarise) {
  Summary total;
  const std::size_t size = points.rows() / parts;
  for (std::size_t part = 0; part < parts; ++part) {
    const Summary summary =
        summarise(std::vector<Measure>{Points(points.view().slice(part * size, (part + 1) * size))}, part);
    total += summary;
  }
  return total;
}

Atol fitted_in_parts(const Atol_options& options, const Points& points, std::size_t parts) {
  Atol_fitting fitting(options, parts, 1);
  CHECK_THROWS_AS(fitting.model(), std::logic_error);
  CHECK_THROWS_AS(fitting.advance({}), std::invalid_argument);
  const auto summarise = [&](const Samples& part, std::size_t first) { return fitting.round().summarise(part, first); };
  while (!fitting.is_done()) fitting.advance(summary_in_parts(points, parts, summarise));
  return fitting.model();
}

}  // namespace

TEST_CASE("a fit in parts reaches the codebook of one on the whole, whether its sketch is thinned or not") {
  Random random(0);
  for (const std::size_t size : {400, 40'000}) {
    const Points points = random_points(size, 2, random);
    for (const std::size_t count : {1, 3}) {
      const Atol_options options{
          .n_centers = count, .given_centers = {Points(points.view().slice(0, count))}, .max_iterations = 2};
      const Codebook found = fitted_in_parts(options, points, 4).codebooks().front();
      const Codebook expected = Atol(options).fit(std::vector<Measure>{points}).codebooks().front();
      REQUIRE(found.centers.rows() == count);
      CHECK(squared_distance(found.centers.values(), expected.centers.values()) < 1e-20);
      CHECK(squared_distance(found.bandwidths, expected.bandwidths) < 1e-20);
    }
  }
}

TEST_CASE("a Diagram_atol learns the same from summaries") {
  Random random(0);
  const Points points = random_points(400, 2, random);
  const std::vector<Measure> halves{points.view().slice(0, 200), points.view().slice(200, 400)};
  Diagram_atol model;
  model.fit(summary_in_parts(points, 2, [&](const Samples& part, std::size_t) { return model.summarise(part); }));
  CHECK(model.transform(halves) == Diagram_atol().fit(halves).transform(halves));
}

}  // namespace Gudhi::ext

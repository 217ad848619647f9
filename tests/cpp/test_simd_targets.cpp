#include <doctest/doctest.h>
#include <gudhi_ext/atol.h>
#include <gudhi_ext/diagram_atol.h>
#include <gudhi_ext/hdbscan.h>
#include <gudhi_ext/heat_kernel.h>
#include <gudhi_ext/spine.h>
#include <hwy/targets.h>

#include "tests/cpp/samples.h"

namespace Gudhi::ext {
namespace {

struct Results {
  std::vector<std::string> models;
  std::vector<int> clusters;
  std::vector<double> doubles, floats;
};

Results compute_everything() {
  Random random(0);
  const Points points = random_points(100, 9, random);
  const std::vector<int> labels = noisy_labels(points, 3, random);
  Matrix<float> singles(points.rows(), points.cols());
  std::ranges::copy(points.values(), singles.data());

  Results results;
  const auto keep = [](std::vector<double>& list, const Matrix<double>& more) {
    list.insert(list.end(), more.values().begin(), more.values().end());
  };
  for (const Contrast contrast : {Contrast::gaussian, Contrast::laplacian, Contrast::indicator}) {
    Atol atol({.n_centers = 19, .contrast = contrast});
    results.models.push_back(atol.fit(std::vector<Measure>{points}).to_json());
    keep(results.doubles, atol.transform(std::vector<Measure>{points}));
    keep(results.floats, atol.transform(std::vector<Measure>{singles}));
  }
  const std::vector<Measure> diagrams{Points_view(points.data(), 450, 2)};
  keep(results.doubles, Diagram_atol({.n_centers = 7}).fit(diagrams).transform(diagrams));
  keep(results.doubles, heat_kernel_signature(Graph(70, random_edges(70, 120, random)), std::array{0.1, 10.0}));
  keep(results.doubles, heat_kernel_signature(Graph(70, random_edges(70, 2000, random)), std::array{0.1, 10.0}));
  results.clusters = hdbscan(points, {3, 2});
  for (const Recipe recipe : {Recipe::standard, Recipe::paper}) {
    results.models.push_back(Spine_classifier({Budget::count(15), recipe}).fit(points, labels).to_json());
  }
  return results;
}

// A NaN is within no tolerance of anything.
bool agree(const std::vector<double>& a, const std::vector<double>& b, double tolerance) {
  return std::ranges::equal(a, b, [&](double x, double y) { return std::abs(x - y) < tolerance; });
}

}  // namespace

TEST_CASE("every SIMD target of this machine gives the same models, and the same features to round-off") {
  const Results expected = compute_everything();
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    CAPTURE(std::string(hwy::TargetName(target)));
    hwy::SetSupportedTargetsForTest(target);
    const Results results = compute_everything();
    CHECK(results.models == expected.models);
    CHECK(results.clusters == expected.clusters);
    CHECK(agree(results.doubles, expected.doubles, 1e-12));
    CHECK(agree(results.floats, expected.floats, 1e-4));
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace Gudhi::ext

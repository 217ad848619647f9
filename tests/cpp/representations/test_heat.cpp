#include <doctest/doctest.h>
#include <gudhi_ext/heat_kernel.h>

#include "representations/src/heat/dense_series.h"
#include "representations/src/heat/resolvents.h"
#include "tests/cpp/samples.h"

namespace Gudhi::ext {

TEST_CASE("the signature of a path at short, long and endless times") {
  const Matrix<double> signature =
      heat_kernel_signature(Graph(4, Edges{{0, 1}, {1, 2}}), std::array{1.0, 200.0, 1e300});
  CHECK(signature[0][0] == doctest::Approx(0.46777354));
  CHECK(signature[1][1] == doctest::Approx(0.5));
  CHECK(signature[2][2] == doctest::Approx(0.25));
  CHECK(signature[3][0] == 1);
}

TEST_CASE("the dense series and the resolvents agree with a Taylor series") {
  Random random(0);
  Job job({});
  for (const std::size_t edge_count : {45, 100, 700}) {
    Edges edges = random_edges(40, edge_count, random);
    for (Index v = 1; v < 40; ++v) {
      if (!std::ranges::contains(edges, std::array{v - 1, v})) edges.push_back({v - 1, v});
    }
    std::vector<double> weights(edges.size());
    for (double& weight : weights) weight = 0.01 + random.uniform();
    const Twin_quotient quotient(Graph(40, edges, weights));
    const Component component{quotient, 0, 40};
    const std::array times{0.1, 3.0, 20.0};
    const auto dense = dense_heat_diagonals(component, times, 1e-12, job);
    for (std::size_t k = 0; k < times.size(); ++k) {
      const auto by_resolvents =
          heat_diagonal_by_resolvents(component, *Elimination::of(component, infinity, infinity, job), times[k], job);
      for (Index row = 0; row < 40; row += 13) {
        // N has no negative entry, so nothing cancels.
        std::vector<double> term(40);
        term[row] = std::exp(-times[k]);
        double expected = 0;
        for (int power = 1; power < 80; ++power) {
          expected += term[row];
          const std::vector<double> before = std::exchange(term, std::vector<double>(40));
          for (Index i = 0; i < 40; ++i)
            component.for_each_entry(i,
                                     [&](Index j, double value) { term[i] += times[k] / power * value * before[j]; });
        }
        CHECK(std::abs(dense[k][row] - expected) < 5e-12);
        CHECK(std::abs(by_resolvents[row] - expected) < 5e-12);
      }
    }
  }
}

}  // namespace Gudhi::ext

#include <doctest/doctest.h>
#include <gudhi_ext/heat_kernel.h>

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

}  // namespace Gudhi::ext

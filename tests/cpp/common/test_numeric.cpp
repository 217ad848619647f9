#include <doctest/doctest.h>

#include "common/src/numeric/geometry.h"
#include "common/src/numeric/product.h"
#include "tests/cpp/samples.h"

namespace Gudhi::ext {

TEST_CASE("the product is the plain triple loop, bit for bit") {
  Random random(0);
  for (std::size_t cols = 1; cols < 20; ++cols) {
    const Points left = random_points(1 + random.below(9), 5, random), right = random_points(5, cols, random);
    Points expected(left.rows(), cols);
    for (std::size_t i = 0; i < left.rows(); ++i) {
      for (std::size_t k = 0; k < 5; ++k) add_scaled(expected[i], left[i][k], right[k]);
    }
    CHECK(product(left, right) == expected);
  }
}

}  // namespace Gudhi::ext

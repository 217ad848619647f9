#include <doctest/doctest.h>

#include "common/src/numeric/geometry.h"
#include "common/src/numeric/orthonormal.h"
#include "common/src/numeric/product.h"
#include "tests/cpp/samples.h"

namespace Gudhi::ext {

TEST_CASE("the product is the plain triple loop, bit for bit") {
  Random random(0);
  for (std::size_t cols = 1; cols < 70; ++cols) {
    const Points left = random_points(1 + random.below(9), 5, random), right = random_points(5, cols, random);
    Points expected(left.rows(), cols);
    for (std::size_t i = 0; i < left.rows(); ++i) {
      for (std::size_t k = 0; k < 5; ++k) add_scaled(expected[i], left[i][k], right[k]);
    }
    CHECK(product(left, right) == expected);

    const std::array<Sparse_entry, 2> sparse{{{1, 0.3}, {4, -7.1}}};
    Points of_sparse(1, cols);
    multiply(sparse, right, of_sparse.data());
    CHECK(of_sparse == product(Points{{0, 0.3, 0, 0, -7.1}}, right));
  }
}

TEST_CASE("orthonormalised columns span the old ones, and drop those that depend on others") {
  Random random(0);
  const Points columns = product(random_points(600, 4, random), random_points(4, 7, random));
  const Points basis = orthonormalised(orthonormalised(columns));
  REQUIRE(basis.cols() == 4);
  CHECK(squared_distance(product(transposed(basis.view()), basis).values(), identity(4).values()) < 1e-26);
  CHECK(squared_distance(product(basis, cross_product(basis, columns)).values(), columns.values()) < 1e-20);
}

}  // namespace Gudhi::ext

#include <doctest/doctest.h>
#include <gudhi_ext/graph.h>

#include "tests/cpp/samples.h"

namespace Gudhi::ext {

TEST_CASE("bad graphs are refused") {
  CHECK_THROWS_AS(Graph(2, Edges{{0, 2}}), std::invalid_argument);
  CHECK_THROWS_AS(Graph(2, Edges{{0, 1}, {1, 0}}, std::array{1.0, 2.0}), std::invalid_argument);
  CHECK_THROWS_AS(Graph(SIZE_MAX, {}), std::invalid_argument);
  using Numbers = std::vector<std::int64_t>;
  CHECK_THROWS_AS(Graph::from_adjacency(Numbers{0, 1, 5}, Numbers{1, 0}, std::array{1.0, 1.0}), std::invalid_argument);
  CHECK_THROWS_AS(Graph::from_adjacency(Numbers{0, 1, 2}, Numbers{1, 7}, std::array{1.0, 1.0}), std::invalid_argument);
}

}  // namespace Gudhi::ext

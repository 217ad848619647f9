#include <doctest/doctest.h>

#include "common/src/neighbours/cell_search.h"
#include "common/src/neighbours/cloud_space.h"
#include "common/src/neighbours/neighbour_graph.h"
#include "common/src/neighbours/resampled_space.h"
#include "tests/cpp/samples.h"

namespace Gudhi::ext {
namespace {

// The share of the true nearest points, with ties going to the lower row, that are in the lists.
double share_found(const Neighbour_lists& lists, Points_view points) {
  double found = 0;
  for (Index row = 0; row < points.rows(); ++row) {
    std::vector<std::pair<double, Index>> all;
    for (Index other = 0; other < points.rows(); ++other)
      all.emplace_back(squared_distance(points[row], points[other]), other);
    std::ranges::partial_sort(all, all.begin() + std::ssize(lists[row]));
    for (std::size_t j = 0; j < lists.cols(); ++j)
      found += static_cast<double>(std::ranges::count(lists[row], all[j].second, &Neighbour::point));
  }
  return found / static_cast<double>(lists.values().size());
}

}  // namespace

TEST_CASE("the tree and the cells find the nearest points, on ties and beside an outlier") {
  Random random(0);
  Job job({2});
  for (const std::size_t dimension : {6, 12}) {
    for (const bool on_lattice : {false, true}) {
      Points points = random_points(200, dimension, random, on_lattice);
      points[7][0] = on_lattice ? 2 : 1e3;
      CHECK(share_found(nearest_neighbours(Kd_tree(points, job), 6, job), points) == 1);
      CHECK(share_found(neighbours_by_cells(points, 6, points.rows(), job), points) == 1);
    }
  }
}

TEST_CASE("a short reach among the cells still finds most of the nearest points") {
  Random random(0);
  Job job({});
  const Points points = random_points(600, 8, random);
  const double share = share_found(neighbours_by_cells(points, 6, 200, job), points);
  CHECK(share > 0.85);
  CHECK(share < 1);
}

TEST_CASE("the graph is symmetric, counts repeated rows once, and tethers a stray") {
  Random random(0);
  Points points = random_points(150, 2, random);
  for (std::size_t row = 100; row < 150; ++row) std::ranges::copy(points[row - 100], points[row].begin());
  points.append(std::array{90.0, 0.0});
  Job job({});
  const auto space = Cloud_space::of(points, job);
  const Neighbour_graph graph(*space, 5, job);
  REQUIRE(graph.size() == 101);
  for (Index point = 0; point < graph.size(); ++point) {
    for (Index other : graph.neighbours(point)) REQUIRE(std::ranges::count(graph.neighbours(other), point) == 1);
  }
  const Index stray = space->points_of_rows().back();
  CHECK(graph.is_noise(stray));
  CHECK(graph.neighbours(stray).size() == 1);
}

TEST_CASE("a resample has the neighbours of its rows alone, however short the whole cloud's lists are") {
  Random random(0);
  Job job({});
  const Points points = random_points(120, 3, random, true);
  std::vector<Index> drawn(points.rows());
  for (Index& row : drawn) row = static_cast<Index>(random.below(points.rows()));
  const auto whole = Cloud_space::of(points, job), direct = Cloud_space::of(take_rows(points.view(), drawn), job);
  const Neighbour_lists expected = direct->neighbours(6, job);
  for (const std::size_t length : {6, 10, 30}) {
    const Neighbour_lists lists = whole->neighbours(length, job);
    const auto resample = resampled_space(*whole, lists, drawn, job);
    CHECK(std::ranges::equal(resample->counts(), direct->counts()));
    const Neighbour_lists found = resample->neighbours(6, job);
    CHECK(std::ranges::equal(found.values(), expected.values(), {}, &Neighbour::point, &Neighbour::point));
  }
}

TEST_CASE("malformed sparse rows are refused") {
  Job job({});
  const auto space_of = [&](const std::vector<std::int64_t>& starts, const std::vector<std::int64_t>& columns) {
    return Cloud_space::of(Sparse_view{starts, columns, std::array{1.0, 2.0}, 3}, job)->size();
  };
  CHECK(space_of({0, 1, 2, 2}, {0, 2}) == 3);
  CHECK_THROWS_AS(space_of({0, 1, 3}, {0, 2}), std::invalid_argument);
  CHECK_THROWS_AS(space_of({0, 1, 2}, {0, 3}), std::invalid_argument);
  CHECK_THROWS_AS(space_of({0, 2}, {1, 1}), std::invalid_argument);
  CHECK_THROWS_AS(space_of({}, {}), std::invalid_argument);
}

}  // namespace Gudhi::ext

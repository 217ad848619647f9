#include <doctest/doctest.h>
#include <gudhi/Bitmap_cubical_complex.h>
#include <gudhi/Persistent_cohomology.h>
#include <gudhi/Simplex_tree.h>
#include <gudhi_ext/from_gudhi.h>

#include <list>

namespace Gudhi::ext {
namespace {

template <class Complex>
using Persistence = persistent_cohomology::Persistent_cohomology<Complex, persistent_cohomology::Field_Zp>;

struct Short_options : Simplex_tree_options_full_featured {
  using Vertex_handle = short;
  using Filtration_value = float;
};

template <class Options>
void insert(Simplex_tree<Options>& tree, const std::vector<typename Options::Vertex_handle>& simplex,
            double value = 0) {
  tree.insert_simplex_and_subfaces(simplex, value);
}

std::vector<Index> neighbours_of(const Graph& graph, Index vertex) {
  return {graph.neighbours(vertex).begin(), graph.neighbours(vertex).end()};
}

}  // namespace

TEST_CASE_TEMPLATE("a Simplex_tree's vertices are numbered in their order", Options, Simplex_tree_options_default,
                   Simplex_tree_options_minimal, Short_options) {
  Simplex_tree<Options> tree;
  CHECK(graph_of(tree).num_vertices() == 0);
  insert(tree, {40, 7});
  insert(tree, {40, 300});
  insert(tree, {12});
  const Graph graph = graph_of(tree);
  CHECK(graph.num_vertices() == 4);
  CHECK(graph.num_edges() == 2);
  CHECK(neighbours_of(graph, 2) == std::vector<Index>{0, 3});
  insert(tree, {7, 40, 300});
  CHECK_THROWS_AS(graph_of(tree), std::invalid_argument);
}

TEST_CASE_TEMPLATE("a triangle that is filled late has its diagrams", Options, Simplex_tree_options_fast_persistence,
                   Simplex_tree_options_default, Short_options) {
  Simplex_tree<Options> tree;
  for (const short vertex : {0, 1, 2}) insert(tree, {vertex});
  insert(tree, {0, 1}, 2);
  insert(tree, {1, 2}, 0.5);
  insert(tree, {0, 2}, 3);
  CHECK(graph_of(tree).num_edges() == 3);
  insert(tree, {0, 1, 2}, 4);
  Persistence<Simplex_tree<Options>> persistence(tree);
  persistence.init_coefficients(2);
  persistence.compute_persistent_cohomology();
  const Points components{{0, 0.5}, {0, 2}, {0, INFINITY}}, cycles{{3, 4}};
  CHECK(diagrams_of(persistence) == std::vector{components, cycles});
  CHECK(diagrams_of(persistence, 0) == std::vector{components});
  CHECK(diagrams_of(persistence, 2) == std::vector{components, cycles, Points(0, 2)});
}

TEST_CASE("a cubical complex has its diagrams") {
  using Image = cubical_complex::Bitmap_cubical_complex<cubical_complex::Bitmap_cubical_complex_base<double>>;
  Image image(std::vector{3U, 3U}, std::vector<double>{1, 1, 1, 1, 5, 1, 1, 1, 1});
  Persistence<Image> persistence(image);
  persistence.init_coefficients(2);
  persistence.compute_persistent_cohomology();
  CHECK(diagrams_of(persistence, 1) == std::vector{Points{{1, INFINITY}}, Points{{1, 5}}});
}

TEST_CASE("points come from ranges of ranges or of pairs") {
  const Points expected{{1, 2}, {3, 4}};
  CHECK(points_of(std::vector<std::vector<double>>{{1, 2}, {3, 4}}) == expected);
  CHECK(points_of(std::list<std::array<float, 2>>{{1, 2}, {3, 4}}) == expected);
  CHECK(points_of(std::vector<std::pair<float, double>>{{1, 2}, {3, 4}}) == expected);
  CHECK(points_of(std::vector<std::tuple<int, int>>{{1, 2}, {3, 4}}) == expected);
  CHECK(points_of(std::vector<std::vector<double>>{}).rows() == 0);
  CHECK_THROWS_AS(points_of(std::vector<std::vector<double>>{{1, 2}, {3}}), std::invalid_argument);
}

}  // namespace Gudhi::ext

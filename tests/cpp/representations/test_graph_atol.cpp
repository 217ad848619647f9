#include <doctest/doctest.h>
#include <gudhi_ext/graph_atol.h>

#include "common/src/storage/model_json.h"
#include "tests/cpp/samples.h"

namespace Gudhi::ext {
namespace {

// With every kind of data, and an empty one at the end.
std::vector<Graph> rich_graphs() {
  Random random(0);
  std::vector<Graph> graphs;
  for (std::size_t size = 5; size < 12; ++size) {
    const auto edges = Graph(size, random_edges(size, 2 * size, random)).edges();
    std::vector<double> weights(edges.size());
    std::vector<std::string> labels(size), edge_labels(edges.size());
    for (double& weight : weights) weight = 1 + random.uniform();
    for (std::string& label : labels) label = concatenate(random.below(20), ',', random.below(2));
    for (std::string& label : edge_labels) label = concatenate(random.below(3));
    Graph& graph = graphs.emplace_back(size, edges, weights);
    graph.set_labels(labels);
    graph.set_attributes(random_points(size, 2, random));
    graph.set_edge_labels(edges, edge_labels);
    graph.set_edge_attributes(edges, random_points(edges.size(), 3, random));
  }
  graphs.emplace_back();
  return graphs;
}

}  // namespace

TEST_CASE("contributions add up to a graph's row, on any threads and through a file") {
  const std::vector<Graph> graphs = rich_graphs();
  for (const Graph_data use : {Graph_data{}, Graph_data{false, true, false, false}}) {
    const Graph_atol atol = Graph_atol::fit(graphs, {.n_centers = 6, .use = use});
    const Matrix<double> rows = atol.transform(graphs), parts = atol.contributions(graphs[0]);
    REQUIRE(atol.features().size() == rows.cols());
    std::vector<double> sums(rows.cols());
    for (std::size_t v = 0; v < parts.rows(); ++v) add_scaled(sums, 1, parts[v]);
    CHECK(squared_distance(sums, rows[0]) < 1e-18);
    const std::string text = Graph_atol::fit(graphs, {.n_centers = 6, .use = use}, {2}).to_json();
    CHECK(Graph_atol::from_json(text).transform(graphs, {2}) == rows);
  }
}

TEST_CASE("a seed alone, or nothing, stands for the options") {
  const std::vector graphs{Graph(3, Edges{{0, 1}})};
  CHECK(Graph_atol::fit(graphs).to_json() == Graph_atol::fit(graphs, {}).to_json());
  CHECK(Graph_atol::fit(graphs, 7).to_json() == Graph_atol::fit(graphs, {.seed = 7}).to_json());
}

TEST_CASE("a graph model whose parts do not fit together is refused") {
  const Json file = Json::parse(Graph_atol::fit(rich_graphs(), {.n_centers = 2}).to_json());
  for (const auto& [place, value] :
       std::vector<std::pair<std::string, Json>>{{"/times", Json::array({1})},
                                                 {"/cell_examples", Json::array({"one"})},
                                                 {"/vertex_measures/hops", 1U},
                                                 {"/vertex_measures/edge_scales", Json::array()},
                                                 {"/counts/use/0", false},
                                                 {"/counts/tallies/label/shared", 5U},
                                                 {"/counts/tallies/field/names", Json::array()}}) {
    Json damaged = file;
    damaged["model"][Json::json_pointer(place)] = value;
    CHECK_THROWS_AS(Graph_atol::from_json(damaged.dump()), std::invalid_argument);
  }
}

}  // namespace Gudhi::ext

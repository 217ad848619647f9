// From labelled graphs to features, and from a feature back to its vertices.

#include <gudhi_ext/graph_atol.h>

#include <iostream>

int main() {
  using namespace Gudhi::ext;
  const std::vector<std::array<Index, 2>> bonds{{0, 1}, {1, 2}};
  std::vector<Graph> molecules;
  for (const std::string last_bond : {"single", "double"}) {
    Graph& molecule = molecules.emplace_back(3, bonds);
    molecule.set_labels({"C", "C", "O"});
    molecule.set_edge_labels(bonds, std::vector<std::string>{"single", last_bond});
  }

  const Graph_atol atol = Graph_atol::fit(molecules, {.hops = 2});
  const Matrix<double> rows = atol.transform(molecules), parts = atol.contributions(molecules[1]);
  const std::vector<Graph_feature> features = atol.features();
  for (std::size_t column = 0; column < features.size(); ++column) {
    if (rows[1][column] <= rows[0][column]) continue;
    std::cout << features[column].description << ":";
    for (std::size_t atom = 0; atom < parts.rows(); ++atom) std::cout << ' ' << parts[atom][column];
    std::cout << '\n';
  }
}

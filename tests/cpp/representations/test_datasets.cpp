#include <doctest/doctest.h>
#include <gudhi_ext/datasets.h>
#include <gudhi_ext/graph_atol.h>

#include <algorithm>
#include <fstream>
#include <random>

namespace Gudhi::ext {

TEST_CASE("from TU files to features") {
  const auto folder = std::filesystem::temp_directory_path() / ("tu-" + std::to_string(std::random_device{}()));
  std::filesystem::create_directory(folder);
  std::ofstream(folder / "T_A.txt") << "\xEF\xBB\xBF" << "1, 2\r\n\r\n3 4\n5\t4";
  std::ofstream(folder / "T_graph_indicator.txt") << "1\n1\n2\n2\n2\n";
  std::ofstream(folder / "T_node_labels.txt") << "C\n1.0\nC\nC\n1\n";
  const Tu_dataset data = read_tu(folder);
  CHECK(data.graphs.at(0).labels() == std::vector<std::string>{"C", "1"});
  CHECK(data.graphs.at(1).num_edges() == 2);
  const Matrix<double> features = Graph_atol::fit(data.graphs).transform(data.graphs);
  CHECK(!std::ranges::equal(features[0], features[1]));

  std::ofstream(folder / "T_A.txt") << "1, 2\n2, 3\n";
  CHECK_THROWS_WITH(read_tu(folder), "T_A.txt, line 2: the edge (2, 3) joins graph 1 to graph 2");
  std::filesystem::remove_all(folder);
  CHECK_THROWS_AS(read_tu(folder), std::filesystem::filesystem_error);
}

}  // namespace Gudhi::ext

// Opens a Graph_atol and a SPINE model of its features, saved from Python or C++, and names the class of each graph of
// a data set in TU format.

#include <gudhi_ext/datasets.h>
#include <gudhi_ext/graph_atol.h>
#include <gudhi_ext/model_file.h>
#include <gudhi_ext/spine.h>

#include <iostream>

int main(int argc, char** argv) try {
  using namespace Gudhi::ext;
  if (argc != 4) throw std::invalid_argument("usage: classify_from_files GRAPH_ATOL SPINE DATA_SET");
  const auto atol = load<Graph_atol>(argv[1]);
  const auto spine = load<Spine_classifier>(argv[2]);

  const Matrix<double> features = atol.transform(read_tu(argv[3]).graphs);
  for (const int label : spine.predict(features)) {
    std::visit([](const auto& name) { std::cout << name << '\n'; }, spine.model().name_of(label));
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

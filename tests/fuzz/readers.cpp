// A libFuzzer target for the TU and model readers. Anything but a result or a clear refusal is a finding.

#include <gudhi_ext/atol.h>
#include <gudhi_ext/datasets.h>
#include <gudhi_ext/diagram_atol.h>
#include <gudhi_ext/graph_atol.h>
#include <gudhi_ext/spine.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

namespace {

using namespace Gudhi::ext;

void read_model(const std::string& text) {
  const Points point{{0, 1}};
  if (text.find("\"graph_atol\"") != std::string::npos) {
    const Graph_atol atol = Graph_atol::from_json(text);
    Graph graph(2, std::vector<std::array<Index, 2>>{{0, 1}});
    graph.set_labels({"C", "O"});
    atol.features();
    atol.contributions(graph);
    return;
  }
  if (text.find("\"diagram_atol\"") != std::string::npos) {
    const Diagram_atol atol = Diagram_atol::from_json(text);
    atol.transform(Matrix<Measure>(1, atol.num_positions(), point));
    return;
  }
  if (text.find("\"atol\"") == std::string::npos) {
    const Spine_classifier spine = Spine_classifier::from_json(text);
    const std::array<std::int64_t, 2> starts{};
    const Sparse_view zeros{starts, {}, {}, spine.model().columns()};
    spine.probabilities(zeros);
    Spine_classifier::from_json(spine.to_json()).explain(zeros);
    return;
  }
  const Atol atol = Atol::from_json(text);
  atol.transform(Matrix<Measure>(1, atol.codebooks().size(), point));
}

// A zip, or the files of a folder with '|' between them.
void read_data_set(const std::string& text) {
  const auto folder = std::filesystem::current_path() / ("scratch-" + std::to_string(getpid()));
  std::filesystem::remove_all(folder);
  std::filesystem::create_directory(folder);
  if (text.starts_with("PK")) {
    std::ofstream(folder / "set.zip") << text;
    read_tu(folder / "set.zip");
    return;
  }
  std::istringstream parts(text);
  std::string part;
  for (const std::string name : {"A", "graph_indicator", "graph_labels", "node_labels", "node_attributes",
                                 "edge_labels", "edge_attributes", "graph_attributes"}) {
    if (std::getline(parts, part, '|')) std::ofstream(folder / ("T_" + name + ".txt")) << part;
  }
  read_tu(folder);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string text(data, size);
  try {
    text.starts_with('{') ? read_model(text) : read_data_set(text);
  } catch (const std::invalid_argument&) {
    return 0;
  }
  return 0;
}

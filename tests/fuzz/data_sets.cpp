// A libFuzzer target for the TU reader. Anything but a result or a clear refusal is a finding.

#include <gudhi_ext/datasets.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

namespace {

using namespace Gudhi::ext;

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

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
  read_data_set({data, size});
  return 0;
} catch (const std::invalid_argument&) {
  return 0;
}

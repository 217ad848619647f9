// A libFuzzer target for the model readers. Anything but a model that works or a clear refusal is a finding.

#include <gudhi_ext/diagram_atol.h>
#include <gudhi_ext/graph_atol.h>
#include <gudhi_ext/mapper.h>
#include <gudhi_ext/model_file.h>
#include <gudhi_ext/spine.h>

namespace {

using namespace Gudhi::ext;

// With the kinds of data that the model takes.
Graph graph_for(const Vertex_measures& measures) {
  Graph graph(2, std::vector<std::array<Index, 2>>{{0, 1}});
  graph.set_labels({"C", "C,1"});
  if (measures.attribute_means.empty()) return graph;
  graph.set_attributes({{1}, {2}});
  graph.set_edge_labels(graph.edges(), std::array<std::string, 1>{"-"});
  graph.set_edge_attributes(graph.edges(), Points{{3}});
  return graph;
}

void read_model(std::string_view text) {
  const Points points{{0, 1}, {2, std::numeric_limits<double>::infinity()}};
  const std::string kind = read_model_header(text).kind;
  if (kind == "atol") {
    const Atol atol = Atol::from_json(text);
    atol.transform(Matrix<Measure>(1, atol.codebooks().size(), points));
  } else if (kind == "diagram_atol") {
    const Diagram_atol atol = Diagram_atol::from_json(text);
    atol.features();
    atol.transform(Matrix<Measure>(1, atol.num_positions(), points));
  } else if (kind == "graph_atol") {
    const Graph_atol atol = Graph_atol::from_json(text);
    atol.features();
    atol.transform(std::vector{graph_for(atol.vertex_measures)});
    atol.contributions(graph_for(atol.vertex_measures));
  } else if (kind == "vertex_measures") {
    const Vertex_measures measures = Vertex_measures::from_json(text);
    measures.transform(std::vector{graph_for(measures)});
  } else if (kind == "mapper") {
    Mapper_complex::from_json(Mapper_complex::from_json(text).to_json());
  } else {
    const Spine_classifier spine = Spine_classifier::from_json(text);
    const std::array<std::int64_t, 2> starts{};
    const Sparse_view zeros{starts, {}, {}, spine.model().columns()};
    spine.probabilities(zeros);
    Spine_classifier::from_json(spine.to_json()).explain(zeros);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
  read_model({data, size});
  return 0;
} catch (const std::invalid_argument&) {
  return 0;
}

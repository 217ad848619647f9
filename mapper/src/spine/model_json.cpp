#include "common/src/storage/model_json.h"

#include <gudhi_ext/spine.h>

namespace Gudhi::ext {
namespace {

Label label_from(const Json& value) {
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_number_unsigned())
    return static_cast<std::int64_t>(count_from(value, std::size_t{1} << 63, "a class name"));
  if (value.is_number_integer()) return value.get<std::int64_t>();
  if (value.is_number()) return value.get<double>();
  return value.get<std::string>();
}

template <class Count>
std::array<Count, 2> pair_from(const Json& value, const char* name) {
  require(value.is_array() && value.size() == 2, name, " must be a pair");
  return {static_cast<Count>(count_from(value[0], no_index, name)),
          static_cast<Count>(count_from(value[1], no_index, name))};
}

Spine_graph graph_from(const Json& entry, std::size_t dimension) {
  Spine_graph graph{points_from(entry.at("vertices"), dimension, "vertices"), {}};
  for (const Json& edge : list_at(entry, "edges")) graph.edges.push_back(pair_from<Index>(edge, "an edge"));
  for (const Json& row : list_at(entry, "exemplars")) {
    graph.exemplars.push_back(static_cast<Index>(count_from(row, no_index, "an exemplar")));
  }
  graph.screened_betti_numbers = pair_from<std::size_t>(entry.at("screened_betti_numbers"), "screened_betti_numbers");
  return graph;
}

}  // namespace

std::string Spine_classifier::to_json(std::string_view notes) const {
  const Spine_model& parts = model();
  Json graphs = Json::array(), names = Json::array();
  for (const Spine_graph& graph : parts.graphs) {
    graphs.push_back({{"vertices", points_to_json(graph.vertices)},
                      {"edges", graph.edges},
                      {"exemplars", graph.exemplars},
                      {"screened_betti_numbers", graph.screened_betti_numbers}});
  }
  for (const Label& name : parts.class_names) std::visit([&](const auto& value) { names.push_back(value); }, name);
  return wrap_model("spine",
                    {{"graphs", graphs},
                     {"origin", parts.embedding.origin},
                     {"scales", parts.embedding.scales},
                     {"map", points_to_json(parts.embedding.map)},
                     {"unit", parts.embedding.unit},
                     {"sharpness", parts.sharpness},
                     {"fallback_insertions", parts.fallback_insertions},
                     {"forced_removals", parts.forced_removals},
                     {"use_edges", parts.reading == Reading::complex},
                     {"class_names", names},
                     {"feature_names", parts.feature_names}},
                    notes);
}

Spine_classifier Spine_classifier::from_json(std::string_view text) {
  Spine_classifier classifier;
  unwrap_model(text, "spine", [&](const Json& body) {
    const std::size_t dimension = list_at(body, "origin").size();
    Spine_model parts;
    parts.embedding = {numbers_from(body.at("origin"), dimension, "origin"),
                       numbers_from(body.at("scales"), dimension, "scales"),
                       points_from(body.at("map"), dimension, "map"), number_from(body.at("unit"), "unit")};
    for (const Json& entry : list_at(body, "graphs")) parts.graphs.push_back(graph_from(entry, dimension));
    parts.sharpness = number_from(body.at("sharpness"), "sharpness");
    parts.fallback_insertions = count_from(body.at("fallback_insertions"), no_index, "fallback_insertions");
    parts.forced_removals = count_from(body.at("forced_removals"), no_index, "forced_removals");
    parts.reading = body.at("use_edges").get<bool>() ? Reading::complex : Reading::vertices;
    for (const Json& name : list_at(body, "class_names")) parts.class_names.push_back(label_from(name));
    for (const Json& name : list_at(body, "feature_names")) parts.feature_names.push_back(name.get<std::string>());
    classifier = from_model(std::move(parts));
  });
  return classifier;
}

}  // namespace Gudhi::ext

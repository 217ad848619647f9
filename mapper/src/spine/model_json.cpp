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

Spine_graph graph_from(const Json& entry, std::size_t dimension, std::size_t classes) {
  Spine_graph graph{points_from(entry.at("vertices"), dimension, "vertices"), {}};
  for (const Json& edge : list_at(entry, "edges")) graph.edges.push_back(pair_from<Index>(edge, "an edge"));
  for (const Json& row : list_at(entry, "exemplars")) {
    graph.exemplars.push_back(static_cast<Index>(count_from(row, no_index, "an exemplar")));
  }
  graph.screened_betti_numbers = pair_from<std::size_t>(entry.at("screened_betti_numbers"), "screened_betti_numbers");
  graph.scale = number_from(entry.at("scale"), "scale");
  graph.offset = number_from(entry.at("offset"), "offset");
  graph.shares = points_from(entry.at("shares"), classes, "shares");
  return graph;
}

Embedding embedding_from(const Json& body) {
  const std::size_t dimension = list_at(body, "origin").size();
  const Json& map = list_at(body, "map");
  Embedding embedding{
      numbers_from(body.at("origin"), dimension, "origin"), numbers_from(body.at("scales"), dimension, "scales"),
      points_from(map, map.empty() ? 0 : map.front().size(), "map"), number_from(body.at("unit"), "unit")};
  for (const Json& warp : list_at(body, "warps")) {
    const std::size_t count = list_at(warp, "knots").size();
    embedding.warps.push_back(
        {numbers_from(warp.at("knots"), count, "knots"), numbers_from(warp.at("images"), count, "images")});
  }
  for (const Json& pair : list_at(body, "bounds")) {
    const std::vector<double> bounds = numbers_from(pair, 2, "bounds");
    embedding.bounds.push_back({bounds[0], bounds[1]});
  }
  return embedding;
}

void migrate(Json& body, std::size_t version) {
  if (version > 1) return;
  body.update(
      {{"warps", Json::array()}, {"bounds", Json::array()}, {"used_columns", Json::array()}, {"empty_columns", 0U}});
  for (Json& graph : body.at("graphs")) graph.update({{"scale", 1}, {"offset", 0}, {"shares", Json::array()}});
}

}  // namespace

std::string Spine_classifier::to_json(std::string_view notes) const {
  const Spine_model& parts = model();
  Json graphs = Json::array(), names = Json::array(), warps = Json::array();
  for (const Warp& warp : parts.embedding.warps) warps.push_back({{"knots", warp.knots}, {"images", warp.images}});
  for (const Spine_graph& graph : parts.graphs) {
    graphs.push_back({{"vertices", rows_to_json(graph.vertices)},
                      {"edges", graph.edges},
                      {"exemplars", graph.exemplars},
                      {"screened_betti_numbers", graph.screened_betti_numbers},
                      {"scale", graph.scale},
                      {"offset", graph.offset},
                      {"shares", rows_to_json(graph.shares)}});
  }
  for (const Label& name : parts.class_names) std::visit([&](const auto& value) { names.push_back(value); }, name);
  return wrap_model("spine",
                    {{"graphs", graphs},
                     {"origin", parts.embedding.origin},
                     {"scales", parts.embedding.scales},
                     {"map", rows_to_json(parts.embedding.map)},
                     {"unit", parts.embedding.unit},
                     {"warps", warps},
                     {"bounds", parts.embedding.bounds},
                     {"used_columns", parts.used_columns},
                     {"empty_columns", parts.empty_columns},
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
  const auto read = [&](const Json& body) {
    Spine_model parts;
    parts.embedding = embedding_from(body);
    const Json& graphs = list_at(body, "graphs");
    for (const Json& entry : graphs)
      parts.graphs.push_back(graph_from(entry, parts.embedding.origin.size(), graphs.size()));
    for (const Json& column : list_at(body, "used_columns"))
      parts.used_columns.push_back(static_cast<Index>(count_from(column, no_index, "a used column")));
    parts.empty_columns = count_from(body.at("empty_columns"), no_index, "empty_columns");
    parts.sharpness = number_from(body.at("sharpness"), "sharpness");
    parts.fallback_insertions = count_from(body.at("fallback_insertions"), no_index, "fallback_insertions");
    parts.forced_removals = count_from(body.at("forced_removals"), no_index, "forced_removals");
    parts.reading = body.at("use_edges").get<bool>() ? Reading::complex : Reading::vertices;
    for (const Json& name : list_at(body, "class_names")) parts.class_names.push_back(label_from(name));
    for (const Json& name : list_at(body, "feature_names")) parts.feature_names.push_back(name.get<std::string>());
    classifier = from_model(std::move(parts));
  };
  unwrap_model(text, "spine", read, migrate);
  return classifier;
}

}  // namespace Gudhi::ext

#include "representations/src/atol/atol_json.h"
#include "representations/src/graph_features/graph_counts.h"
#include "representations/src/graph_features/vertex_features.h"

namespace Gudhi::ext {
namespace {

Json measures_to_json(const Vertex_measures& model) {
  return {{"hops", model.hops},
          {"sums", model.sums},
          {"labels", model.labels},
          {"has_every_label", model.has_every_label},
          {"field", model.field ? Json(*model.field) : Json()},
          {"degree_classes", model.degree_classes},
          {"attribute_means", model.attribute_means},
          {"attribute_scales", model.attribute_scales},
          {"edge_means", model.edge_means},
          {"edge_scales", model.edge_scales}};
}

Vertex_measures measures_from_json(const Json& body) {
  const auto numbers = [&](const char* key, const char* as_many_as) {
    return numbers_from(body.at(key), list_at(body, as_many_as).size(), key);
  };
  Vertex_measures model{count_from(body.at("hops"), max_hops + 1, "hops"),
                        body.at("sums").get<bool>(),
                        list_at(body, "labels").get<std::vector<std::string>>(),
                        count_from(body.at("degree_classes"), last_degree_class + 2, "degree_classes"),
                        numbers("attribute_means", "attribute_means"),
                        numbers("attribute_scales", "attribute_means"),
                        body.at("has_every_label").get<bool>(),
                        {},
                        numbers("edge_means", "edge_means"),
                        numbers("edge_scales", "edge_means")};
  require(model.degree_classes > 0, "degree_classes must be at least 1");
  if (!body.at("field").is_null()) model.field = count_from(body.at("field"), no_index, "field");
  return model;
}

void check_parts_fit(const Graph_atol& model) {
  require_times(model.diffusion_times);
  const auto& of_diagrams = model.diagram_atol.codebooks();
  const auto is_planar = [](const Codebook& codebook) {
    return codebook.centers.rows() == 0 || codebook.centers.cols() == 2;
  };
  require(of_diagrams.size() == 4 * model.diffusion_times.size() && std::ranges::all_of(of_diagrams, is_planar),
          "each time needs four codebooks in the plane");
  require(model.vertex_atol.codebooks().size() == model.vertex_measures.names().size(),
          "each vertex measure needs a codebook");
  require(model.cell_examples.empty() || model.cell_examples.size() == model.vertex_atol.num_features(),
          "each cell needs an example");
}

}  // namespace

std::string Vertex_measures::to_json(std::string_view notes) const {
  return wrap_model("vertex_measures", measures_to_json(*this), notes);
}

Vertex_measures Vertex_measures::from_json(std::string_view text) {
  Vertex_measures model;
  unwrap_model(text, "vertex_measures", [&](const Json& body) { model = measures_from_json(body); });
  return model;
}

std::string Graph_atol::to_json(std::string_view notes) const {
  return wrap_model("graph_atol",
                    {{"vertex_measures", measures_to_json(vertex_measures)},
                     {"diagram_atol", atol_to_json(diagram_atol)},
                     {"vertex_atol", atol_to_json(vertex_atol)},
                     {"times", diffusion_times},
                     {"cell_examples", cell_examples},
                     {"counts", counts ? counts->to_json() : Json()}},
                    notes);
}

Graph_atol Graph_atol::from_json(std::string_view text) {
  Graph_atol model{{}, Atol(), Atol()};
  unwrap_model(text, "graph_atol", [&](const Json& body) {
    const Json& listed_times = list_at(body, "times");
    model = {measures_from_json(body.at("vertex_measures")), atol_from_json(body.at("diagram_atol")),
             atol_from_json(body.at("vertex_atol")), numbers_from(listed_times, listed_times.size(), "times"),
             list_at(body, "cell_examples").get<std::vector<std::string>>()};
    if (!body.at("counts").is_null())
      model.counts = std::make_shared<const Graph_counts>(Graph_counts::from_json(body.at("counts")));
    check_parts_fit(model);
  });
  return model;
}

}  // namespace Gudhi::ext

#include "representations/src/atol/atol_json.h"

namespace Gudhi::ext {
namespace {

// In the order of the enumerations.
constexpr std::array contrast_names{"gaussian", "laplacian", "indicator"};
constexpr std::array weighting_names{"cloud", "iidproba", "persistence", "custom"};

template <class Choice, std::size_t count>
Choice choice_from(const Json& value, const std::array<const char*, count>& names) {
  const auto found = std::ranges::find(names, value.get<std::string>());
  require(found != names.end(), "unknown choice ", value.dump());
  return static_cast<Choice>(found - names.begin());
}

void migrate(Json& body, std::size_t version) {
  if (version > 1) return;
  body.update({{"persistence_power", 1}, {"bandwidth_scale", 1}, {"needs_weights", false}});
  for (Json& codebook : body.at("codebooks")) {
    // A lone centre had half the diameter for a bandwidth, or 1 where the points had no spread.
    const Json& bandwidths = list_at(codebook, "bandwidths");
    const bool spans_points = bandwidths.size() == 1 && bandwidths[0] != 1;
    codebook["diameter"] = spans_points ? 2 * number_from(bandwidths[0], "bandwidths") : 0;
  }
}

}  // namespace

Json atol_to_json(const Atol& atol) {
  const Atol_options& options = atol.options();
  Json list = Json::array();
  for (const Codebook& codebook : atol.codebooks()) {
    list.push_back({{"columns", codebook.columns},
                    {"dimension", codebook.centers.cols()},
                    {"centers", rows_to_json(codebook.centers)},
                    {"bandwidths", codebook.bandwidths},
                    {"masses", codebook.masses},
                    {"diameter", codebook.diameter}});
  }
  return {{"contrast", contrast_names.at(static_cast<std::size_t>(options.contrast))},
          {"weighting", weighting_names.at(static_cast<std::size_t>(options.weighting))},
          {"persistence_power", options.persistence_power},
          {"needs_weights", options.needs_weights},
          {"bandwidth_scale", options.bandwidth_scale},
          {"fixed_bandwidths", options.bandwidths},
          {"codebooks", list}};
}

Atol atol_from_json(const Json& model) {
  Atol_options options;
  options.contrast = choice_from<Contrast>(model.at("contrast"), contrast_names);
  options.weighting = choice_from<Weighting>(model.at("weighting"), weighting_names);
  options.persistence_power = number_from(model.at("persistence_power"), "persistence_power");
  options.needs_weights = model.at("needs_weights").get<bool>();
  options.bandwidth_scale = number_from(model.at("bandwidth_scale"), "bandwidth_scale");
  for (const Json& list : list_at(model, "fixed_bandwidths")) {
    options.bandwidths.push_back(numbers_from(list, list.size(), "fixed_bandwidths"));
  }
  std::vector<Codebook> codebooks;
  for (const Json& entry : list_at(model, "codebooks")) {
    options.n_centers = count_from(entry.at("columns"), Atol_options::max_centers + 1, "columns");
    Points centers =
        points_from(entry.at("centers"), count_from(entry.at("dimension"), 1'000'001, "dimension"), "centers");
    const std::size_t count = centers.rows();
    codebooks.push_back(
        {options.n_centers, std::move(centers), numbers_from(entry.at("bandwidths"), count, "bandwidths"),
         numbers_from(entry.at("masses"), count, "masses"), number_from(entry.at("diameter"), "diameter")});
  }
  for (const Codebook& codebook : codebooks) options.n_centers_by_position.push_back(codebook.columns);
  if (std::ranges::count(options.n_centers_by_position, options.n_centers) == std::ssize(codebooks))
    options.n_centers_by_position.clear();
  return {std::move(options), std::move(codebooks)};
}

std::string Atol::to_json(std::string_view notes) const { return wrap_model("atol", atol_to_json(*this), notes); }

Atol Atol::from_json(std::string_view text) {
  Atol atol;
  unwrap_model(text, "atol", [&](const Json& body) { atol = atol_from_json(body); }, migrate);
  return atol;
}

}  // namespace Gudhi::ext

#include <gudhi_ext/atol.h>

#include "common/src/storage/model_json.h"

namespace Gudhi::ext {
namespace {

// In the order of the enumerations.
constexpr std::array contrast_names{"gaussian", "laplacian", "indicator"};
constexpr std::array weighting_names{"cloud", "iidproba"};

template <class Choice, std::size_t count>
Choice choice_from(const Json& value, const std::array<const char*, count>& names) {
  const auto found = std::ranges::find(names, value.get<std::string>());
  require(found != names.end(), "unknown choice ", value.dump());
  return static_cast<Choice>(found - names.begin());
}

}  // namespace

std::string Atol::to_json(std::string_view notes) const {
  Json list = Json::array();
  for (const Codebook& codebook : codebooks()) {
    list.push_back({{"columns", codebook.columns},
                    {"dimension", codebook.centers.cols()},
                    {"centers", points_to_json(codebook.centers)},
                    {"bandwidths", codebook.bandwidths},
                    {"masses", codebook.masses}});
  }
  return wrap_model("atol",
                    {{"contrast", contrast_names.at(static_cast<std::size_t>(options_.contrast))},
                     {"weighting", weighting_names.at(static_cast<std::size_t>(options_.weighting))},
                     {"fixed_bandwidths", options_.bandwidths},
                     {"codebooks", list}},
                    notes);
}

Atol Atol::from_json(std::string_view text) {
  Atol atol;
  unwrap_model(text, "atol", [&](const Json& model) {
    Atol_options options;
    options.contrast = choice_from<Contrast>(model.at("contrast"), contrast_names);
    options.weighting = choice_from<Weighting>(model.at("weighting"), weighting_names);
    for (const Json& list : list_at(model, "fixed_bandwidths")) {
      options.bandwidths.push_back(numbers_from(list, list.size(), "fixed_bandwidths"));
    }
    std::vector<Codebook> codebooks;
    for (const Json& entry : list_at(model, "codebooks")) {
      options.n_centers = count_from(entry.at("columns"), Atol_options::max_centers + 1, "columns");
      Points centers =
          points_from(entry.at("centers"), count_from(entry.at("dimension"), 1'000'001, "dimension"), "centers");
      const std::size_t count = centers.rows();
      codebooks.push_back({options.n_centers, std::move(centers),
                           numbers_from(entry.at("bandwidths"), count, "bandwidths"),
                           numbers_from(entry.at("masses"), count, "masses")});
    }
    atol = Atol(std::move(options), std::move(codebooks));
  });
  return atol;
}

}  // namespace Gudhi::ext

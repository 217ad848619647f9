#include "mapper/src/spine/recipes/standard_pace.h"

#include "mapper/src/spine/recipes/standard_settings.h"

namespace Gudhi::ext::spine {

Standard_pace::Standard_pace(std::span<const double> weights, std::size_t budget, bool learns_scales)
    : rows_(weights.size()), budget_(budget), learns_scales_(learns_scales) {
  // So many rows of equal weight would say as much.
  const double rows = square(static_cast<double>(rows_)) / dot(weights, weights);
  crowding_ = std::min(1.0, std::sqrt(tuned.crowded_rows_per_vertex * static_cast<double>(budget) / rows));
}

std::size_t Standard_pace::final_visits(std::size_t dimension) const {
  const double narrowness = std::min(1.0, std::sqrt(tuned.narrow_dimension / static_cast<double>(dimension)));
  return std::max({rows_, std::min(tuned.max_epochs * rows_, scaled(tuned.visits, narrowness)),
                   std::min(tuned.max_epochs_for_budget * rows_, tuned.visits_per_vertex * budget_)});
}

Fitting_settings Standard_pace::settings(std::size_t visits, std::size_t dimension) const {
  const double past_narrow = static_cast<double>(dimension) - tuned.narrow_dimension;
  const double width = std::clamp(past_narrow / (tuned.wide_dimension - tuned.narrow_dimension), 0.0, 1.0);
  const auto by_crowding = [&](Standard_settings::By_crowding setting) {
    return std::lerp(std::lerp(setting.narrow, setting.wide, width), setting.crowded, crowding_);
  };
  return {.visits = visits,
          .decay = tuned.decay,
          .rate = by_crowding(tuned.rate),
          .steepness = by_crowding(tuned.steepness),
          .block = budget_ < tuned.large_block_budget ? tuned.small_block : tuned.large_block,
          .scale_rate = learns_scales_ ? tuned.scale_rate : 0,
          .metric_steps = tuned.metric_steps};
}

}  // namespace Gudhi::ext::spine

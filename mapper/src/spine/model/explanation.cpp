#include "mapper/src/spine/model/explanation.h"

#include "common/src/numeric/product.h"
#include "mapper/src/spine/model/embedding.h"

namespace Gudhi::ext::spine {
namespace {

// A match's place, in the scaled features.
std::vector<double> scaled_place(const Spine_model& model, const Class_graphs& graphs, const Match& match) {
  const auto [a, b] = graphs[match.label].ends_of(match.foot.cell);
  const Points& vertices = model.graphs[match.label].vertices;
  std::vector<double> place(vertices.cols());
  for (std::size_t k = 0; k < place.size(); ++k) {
    place[k] = std::lerp(scaled_vertex(model.embedding, k, vertices[a][k]),
                         scaled_vertex(model.embedding, k, vertices[b][k]), match.foot.t);
  }
  return place;
}

}  // namespace

// Write w and r for the offsets of the point from the two places, each times its class's scale, and M for the map times
// its transpose. The squared distances differ by (r + w) M (r - w), a sum with one term a feature. For equal scales,
// the term is the feature's weight in the boundary between the places, times the point's offset from their middle.
Explanation explanation_of(const Spine_model& model, const Class_graphs& graphs, Point point, const Margin& margin) {
  const auto& [winner, runner_up] = margin;
  const Embedding& embedding = model.embedding;
  std::vector<double> place = scaled_place(model, graphs, winner);
  const std::vector<double> other = scaled_place(model, graphs, runner_up);
  std::vector<double> sum(point.size()), difference(point.size());
  for (std::size_t k = 0; k < point.size(); ++k) {
    const double scaled = scaled_point(embedding, k, point[k]);
    const double from_winner = model.graphs[winner.label].scale * (scaled - place[k]);
    const double from_runner_up = model.graphs[runner_up.label].scale * (scaled - other[k]);
    sum[k] = from_runner_up + from_winner;
    difference[k] = from_runner_up - from_winner;
    place[k] = unscaled_vertex(embedding, k, place[k]);
  }
  if (embedding.map.rows() > 0) {
    const Points image = product({difference.data(), 1, difference.size()}, embedding.map);
    for (std::size_t k = 0; k < point.size(); ++k) difference[k] = dot(embedding.map[k], image[0]);
  }
  const double distance = std::sqrt(winner.foot.squared_distance);
  const double both = distance + std::sqrt(runner_up.foot.squared_distance);
  std::vector<double> evidence(point.size());
  for (std::size_t k = 0; both > 0 && k < point.size(); ++k)
    evidence[k] = sum[k] * difference[k] / both * embedding.unit;
  return {.label = winner.label,
          .vertices = graphs[winner.label].ends_of(winner.foot.cell),
          .position = winner.foot.t,
          .distance = distance * embedding.unit,
          .place = std::move(place),
          .runner_up = runner_up.label,
          .evidence = std::move(evidence)};
}

}  // namespace Gudhi::ext::spine

#include "mapper/src/spine/phases/metric_learning.h"

#include <cmath>

#include "common/src/numeric/orthonormal.h"
#include "common/src/numeric/product.h"

namespace Gudhi::ext::spine {

void Metric_learner::note(Point offset, double pull) {
  offsets_.append(offset);
  weighted_.resize(offsets_.rows());
  add_scaled(weighted_[offsets_.rows() - 1], pull / dot(offset, offset), offset);
}

void Metric_learner::step(Class_graphs& graphs, double fade) {
  const auto [rate, forgetting] = steps_;
  Matrix<double> change = cross_product(weighted_, offsets_);
  offsets_.resize(0);
  weighted_.resize(0);
  const double size = dot(change.values(), change.values());
  if (size == 0) return;
  mean_square_ = mean_square_ == 0 ? size : (1 - forgetting) * mean_square_ + forgetting * size;
  for (double& entry : change.values()) entry *= -rate * fade / std::sqrt(mean_square_);
  for (std::size_t i = 0; i < change.rows(); ++i) change[i][i] += 1;

  Matrix<double> changed = product(map_, change);
  // Vertices are stored in the caller's units, so the map must stay well within reach of inversion.
  constexpr double max_squared_norm = 1e8;
  if (dot(changed.values(), changed.values()) > max_squared_norm) return;
  map_ = std::move(changed);
  for (Class_graph& graph : graphs) {
    const Points moved = product(graph.vertices(), change);
    for (Index v = 0; v < moved.rows(); ++v) std::ranges::copy(moved[v], graph.move(v).begin());
  }
}

}  // namespace Gudhi::ext::spine

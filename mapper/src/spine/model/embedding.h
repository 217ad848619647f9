#pragma once

#include <gudhi_ext/spine.h>

#include "common/src/numeric/sparse_rows.h"
#include "common/src/runtime/job.h"

namespace Gudhi::ext::spine {

Embedding identity_embedding(std::size_t dimension);

// The steps before the map, for one feature of a vertex, the way back, and for one feature of a point.
inline double scaled_vertex(const Embedding& embedding, std::size_t k, double value) {
  const bool is_warped = !embedding.warps.empty() && !embedding.warps[k].knots.empty();
  return ((is_warped ? embedding.warps[k](value) : value) - embedding.origin[k]) * embedding.scales[k];
}
double unscaled_vertex(const Embedding& embedding, std::size_t k, double scaled);
inline double scaled_point(const Embedding& embedding, std::size_t k, double value) {
  if (!embedding.bounds.empty()) value = std::clamp(value, embedding.bounds[k][0], embedding.bounds[k][1]);
  return scaled_vertex(embedding, k, value);
}

// Applies an embedding to rows of a table. Sparse rows stay sparse until the map, and round as the dense ones would.
class Embedder {
 public:
  // The embedding must outlive this.
  explicit Embedder(const Embedding& embedding);

  // Before the map.
  Sparse_rows scaled(const Table& table, std::span<const Index> rows) const;
  Points images(const Table& table, std::span<const Index> rows) const;
  // The same in blocks, for many rows.
  Points images(const Table& table, std::span<const Index> rows, Job& job) const;

 private:
  const Embedding& embedding_;
  std::vector<Sparse_entry> zero_;  // a row of zeros, scaled
};

}  // namespace Gudhi::ext::spine

#include "mapper/src/spine/model/embedding.h"

#include "common/src/containers/table_rows.h"
#include "common/src/numeric/product.h"
#include "common/src/runtime/errors.h"

namespace Gudhi::ext {
namespace {

double interpolate(std::span<const double> from, std::span<const double> to, double value) {
  if (from.empty()) return value;
  std::size_t piece = 0;
  for (std::size_t i = 1; i + 1 < from.size(); ++i) piece += value >= from[i] ? 1 : 0;
  // From the nearer knot, since the other may be a fill value that would swallow all digits.
  const std::size_t nearer = value - from[piece] < from[piece + 1] - value ? piece : piece + 1;
  return to[nearer] + (value - from[nearer]) / (from[piece + 1] - from[piece]) * (to[piece + 1] - to[piece]);
}

void require_features(const Embedding& embedding, std::size_t count) {
  require(count == embedding.origin.size(), "the points have ", count, " features, but the model has ",
          embedding.origin.size());
}

Points mapped(const Embedding& embedding, Points scaled) {
  if (embedding.map.rows() == 0) return scaled;
  return product(scaled, embedding.map);
}

}  // namespace

double Warp::operator()(double value) const { return interpolate(knots, images, value); }

double Warp::inverse(double image) const { return interpolate(images, knots, image); }

Points Embedding::operator()(const Table& points) const {
  require_values(points);
  return spine::Embedder(*this).images(points, first_indices(points.rows()));
}

Points Embedding::of_vertices(Points_view vertices) const {
  require_features(*this, vertices.cols());
  Points scaled(vertices.rows(), vertices.cols());
  for (std::size_t i = 0; i < scaled.rows(); ++i) {
    for (std::size_t k = 0; k < scaled.cols(); ++k) scaled[i][k] = spine::scaled_vertex(*this, k, vertices[i][k]);
  }
  return mapped(*this, std::move(scaled));
}

namespace spine {

Embedding identity_embedding(std::size_t dimension) {
  return {std::vector<double>(dimension), std::vector<double>(dimension, 1), {}};
}

double unscaled_vertex(const Embedding& embedding, std::size_t k, double scaled) {
  const double warped = embedding.origin[k] + (embedding.scales[k] > 0 ? scaled / embedding.scales[k] : 0);
  return embedding.warps.empty() ? warped : embedding.warps[k].inverse(warped);
}

Embedder::Embedder(const Embedding& embedding) : embedding_(embedding) {
  for (Index k = 0; k < embedding.origin.size(); ++k) {
    if (const double value = scaled_point(embedding, k, 0); value != 0) zero_.push_back({k, value});
  }
}

Sparse_rows Embedder::scaled(const Table& table, std::span<const Index> rows) const {
  Sparse_rows result(table.cols());
  for (Index row : rows) {
    auto zero = zero_.begin();
    const auto add_zeros_before = [&](std::size_t column) {
      for (; zero != zero_.end() && zero->place < column; ++zero) result.add(zero->place, zero->value);
    };
    for_each_entry(table, row, [&](std::size_t column, double value) {
      add_zeros_before(column);
      if (zero != zero_.end() && zero->place == column) ++zero;
      result.add(column, scaled_point(embedding_, column, value));
    });
    add_zeros_before(table.cols());
    result.end_row();
  }
  return result;
}

Points Embedder::images(const Table& table, std::span<const Index> rows) const {
  require_features(embedding_, table.cols());
  if (table.sparse() && embedding_.map.rows() > 0) {
    const Sparse_rows sparse = scaled(table, rows);
    Points images(rows.size(), embedding_.dimension());
    for (std::size_t i = 0; i < rows.size(); ++i) multiply(sparse[i], embedding_.map, images[i].data());
    return images;
  }
  Points points = dense_rows(table, rows);
  for (std::size_t i = 0; i < points.rows(); ++i) {
    for (std::size_t k = 0; k < points.cols(); ++k) points[i][k] = scaled_point(embedding_, k, points[i][k]);
  }
  return mapped(embedding_, std::move(points));
}

Points Embedder::images(const Table& table, std::span<const Index> rows, Job& job) const {
  Points all(rows.size(), embedding_.dimension());
  job.for_blocks(rows.size(), 128, [&](std::size_t begin, std::size_t end) {
    const Points block = images(table, rows.subspan(begin, end - begin));
    std::ranges::copy(block.values(), all[begin].begin());
  });
  return all;
}

}  // namespace spine
}  // namespace Gudhi::ext

#include "mapper/src/spine/model/fitting_space.h"

#include <Eigen/LU>

#include "common/src/numeric/geometry.h"
#include "common/src/numeric/product.h"

namespace Gudhi::ext::spine {

Matrix<double> composed(Matrix_view<double> first, Matrix_view<double> second) {
  if (first.rows() == 0) return Matrix<double>(second);
  if (second.rows() == 0) return Matrix<double>(first);
  return product(first, second);
}

Embedding Fitting_space::embedding() const {
  Embedding whole = units;
  whole.map = composed(subspace.basis, map);
  return whole;
}

Points Fitting_space::preimages(Points_view images) const {
  Points points(images);
  if (map.rows() > 0) {
    using Row_major = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
    const auto size = static_cast<Eigen::Index>(images.cols());
    const Row_major inverse = Eigen::Map<const Row_major>(map.data(), size, size).inverse();
    points = product(images, {inverse.data(), images.cols(), images.cols()});
  }
  if (subspace.basis.rows() > 0) {
    points = transposed(product(subspace.basis, transposed(points.view())).view());
    for (std::size_t i = 0; i < points.rows(); ++i) add_scaled(points[i], 1, subspace.rest);
  }
  for (std::size_t i = 0; i < points.rows(); ++i) {
    for (std::size_t k = 0; k < points.cols(); ++k) points[i][k] = unscaled_vertex(units, k, points[i][k]);
  }
  return points;
}

std::vector<double> Fitting_space::squared_heights(const Table& table, std::span<const Index> rows) const {
  std::vector<double> heights(rows.size()), coordinates(subspace.basis.cols());
  if (subspace.basis.rows() == 0) return heights;
  const Sparse_rows scaled = Embedder(units).scaled(table, rows);
  const double squared_rest = dot(subspace.rest, subspace.rest);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    double from_rest = squared_rest;
    for (const auto [k, value] : scaled[i]) from_rest += value * (value - 2 * subspace.rest[k]);
    multiply(scaled[i], subspace.basis, coordinates.data());
    heights[i] = std::max(0.0, from_rest - dot(coordinates, coordinates));
  }
  return heights;
}

}  // namespace Gudhi::ext::spine

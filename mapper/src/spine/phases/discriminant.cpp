#include "mapper/src/spine/phases/discriminant.h"

#include "common/src/numeric/geometry.h"
#include "common/src/numeric/orthonormal.h"
#include "common/src/numeric/product.h"

namespace Gudhi::ext::spine {
namespace {

// The eigenvectors of the rows' mean square, each times factor(its eigenvalue). A ridge keeps them all.
template <class Factor>
Matrix<double> scaled_axes(Points_view offsets, const Factor& factor) {
  constexpr double ridge = 1e-9;
  Matrix<double> moments = cross_product(offsets, offsets);
  const double trace = sum_of(moments.rows(), [&](std::size_t k) { return moments[k][k]; });
  for (std::size_t k = 0; k < moments.rows(); ++k) moments[k][k] += trace > 0 ? ridge * trace : 1;
  auto [values, axes] = eigenvectors_of(moments);
  for (double& value : values) value = factor(value / static_cast<double>(offsets.rows()));
  for (std::size_t k = 0; k < axes.rows(); ++k)
    std::ranges::transform(axes[k], values, axes[k].begin(), std::multiplies{});
  return axes;
}

}  // namespace

Discriminant::Discriminant(const Training_set& data, std::span<const Index> rows) : means(0, data.points.cols()) {
  for (const auto& members : data.by_class(rows)) means.append(mean_of(data.points, members.empty() ? rows : members));
  Points offsets = take_rows(data.points, rows);
  for (std::size_t i = 0; i < rows.size(); ++i) add_scaled(offsets[i], -1, means[data.labels[rows[i]]]);
  const Matrix<double> whitening = scaled_axes(offsets, [](double variance) { return 1 / std::sqrt(variance); });

  offsets = product(means, whitening);
  const std::vector<double> middle = mean_of(offsets, first_indices(offsets.rows()));
  for (std::size_t c = 0; c < offsets.rows(); ++c) add_scaled(offsets[c], -1, middle);
  // All the other directions together get the variance of one discriminant.
  const double least = 1 / static_cast<double>(offsets.cols());
  map = product(whitening,
                scaled_axes(offsets, [&](double between) { return std::sqrt(least + between / (1 + between)); }));
  means = product(means, map);
}

}  // namespace Gudhi::ext::spine

#include "mapper/src/spine/model/embedding.h"

#include <Eigen/LU>

#include "common/src/numeric/product.h"
#include "common/src/numeric/spread.h"
#include "common/src/runtime/errors.h"

namespace Gudhi::ext {

Points Embedding::operator()(Points_view points) const {
  require(points.cols() == origin.size(), "the points have ", points.cols(), " features, but the graphs has ",
          origin.size());
  Points scaled(points.rows(), points.cols());
  for (std::size_t i = 0; i < points.rows(); ++i) {
    const double* __restrict in = points[i].data();
    double* __restrict out = scaled[i].data();
    for (std::size_t k = 0; k < origin.size(); ++k) out[k] = (in[k] - origin[k]) * scales[k];
  }
  if (map.rows() == 0) return scaled;
  return product(scaled, map);
}

namespace spine {

Embedding identity_embedding(std::size_t dimension) {
  return {std::vector<double>(dimension), std::vector<double>(dimension, 1), {}};
}

Embedding standardising_embedding(Points_view points, bool alike, Job& job) {
  Embedding embedding = identity_embedding(points.cols());
  const std::vector<Spread> spreads = column_spreads(points, [&](std::vector<double>& values) {
    job.poll();
    return trimmed_spread_of(values);
  });
  // A constant feature tells the classes nothing; it gets the smallest scale, so as to disturb nothing either.
  const double widest = widest_deviation(spreads) > 0 ? widest_deviation(spreads) : 1;
  for (std::size_t k = 0; k < points.cols(); ++k) {
    const auto [mean, deviation] = spreads[k];
    require_spread(alike ? widest : deviation);
    embedding.origin[k] = mean;
    embedding.scales[k] = 1 / (alike || deviation == 0 ? widest : deviation);
  }
  if (alike) embedding.unit = widest;
  return embedding;
}

void standardise_within_classes(Embedding& embedding, const Training_set& data, double floor, Job& job) {
  const auto members = data.by_class(first_indices(data.points.rows()));
  std::vector<double> own;
  const std::vector<Spread> spreads = column_spreads(data.points, [&](std::vector<double>& values) {
    job.poll();
    for (const auto& rows : members) {
      own.clear();
      for (Index row : rows) own.push_back(values[row]);
      const double mean = trimmed_spread_of(own).mean;
      for (Index row : rows) values[row] -= mean;
    }
    return trimmed_spread_of(values);
  });
  for (std::size_t k = 0; k < spreads.size(); ++k) {
    if (spreads[k].deviation > 0) embedding.scales[k] /= std::clamp(spreads[k].deviation, floor, 1.0);
  }
}

Points preimages(const Embedding& embedding, Points_view images) {
  Points points(images);
  if (embedding.map.rows() > 0) {
    using Row_major = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
    const auto size = static_cast<Eigen::Index>(images.cols());
    const Row_major inverse = Eigen::Map<const Row_major>(embedding.map.data(), size, size).inverse();
    points = product(images, {inverse.data(), images.cols(), images.cols()});
  }
  for (std::size_t i = 0; i < points.rows(); ++i) {
    for (std::size_t k = 0; k < points.cols(); ++k)
      points[i][k] = points[i][k] / embedding.scales[k] + embedding.origin[k];
  }
  return points;
}

}  // namespace spine
}  // namespace Gudhi::ext

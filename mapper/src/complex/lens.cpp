#include "mapper/src/complex/lens.h"

#include "common/src/numeric/spread.h"
#include "common/src/runtime/random.h"
#include "mapper/src/complex/lanczos.h"

namespace Gudhi::ext {
namespace {

void standardise(Points& points) {
  const std::vector<Spread> spreads = column_spreads(points, spread_of);
  for (std::size_t i = 0; i < points.rows(); ++i) {
    for (std::size_t k = 0; k < spreads.size(); ++k) points[i][k] = spreads[k].standardised(points[i][k]);
  }
}

// Of X'X, which is never formed.
std::vector<double> leading_direction(Points_view points, Job& job) {
  const auto multiply = [&](Point direction) {
    job.poll();
    std::vector<double> product(direction.size());
    for (std::size_t i = 0; i < points.rows(); ++i) add_scaled(product, dot(points[i], direction), points[i]);
    return product;
  };
  return leading_eigenpair(multiply, Random(0).centred(points.cols()), {nullptr, 0, points.cols()}, {100, 1e-12})
      .vector;
}

}  // namespace

std::vector<double> principal_component(Points points, Job& job) {
  std::vector<double> lens(points.rows());
  if (points.rows() < 2) return lens;
  standardise(points);
  const std::vector<double> direction = leading_direction(points, job);
  for (std::size_t i = 0; i < lens.size(); ++i) lens[i] = dot(points[i], direction);
  fix_sign(lens);
  return lens;
}

}  // namespace Gudhi::ext

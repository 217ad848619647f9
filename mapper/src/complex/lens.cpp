#include "mapper/src/complex/lens.h"

#include <Eigen/Eigenvalues>

#include "common/src/numeric/spread.h"
#include "common/src/runtime/random.h"

namespace Gudhi::ext {
namespace {

void center(Points& points, bool standardise) {
  std::vector<Spread> spreads = column_spreads(points, spread_of);
  // One factor for all the features changes no direction, and keeps their squares finite.
  const double widest = widest_deviation(spreads);
  for (Spread& spread : spreads) spread.deviation = standardise ? spread.deviation : widest;
  for (std::size_t i = 0; i < points.rows(); ++i) {
    for (std::size_t k = 0; k < spreads.size(); ++k) points[i][k] = spreads[k].standardised(points[i][k]);
  }
}

// Lanczos's iteration on X'X, which needs no d x d matrix and only a few passes over the points.
std::vector<double> leading_direction(Points_view points, Job& job) {
  const std::size_t dimension = points.cols();
  constexpr std::size_t max_steps = 100;
  Random random(0);
  std::vector<double> next(dimension), diagonal, beside;
  for (double& entry : next) entry = random.uniform() - 0.5;
  Points basis(0, dimension);
  Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver;
  for (double norm = std::sqrt(dot(next, next));; beside.push_back(norm)) {
    for (double& entry : next) entry /= norm;
    basis.append(next);
    const Point last = basis[basis.rows() - 1];
    std::ranges::fill(next, 0);
    for (std::size_t i = 0; i < points.rows(); ++i) add_scaled(next, dot(points[i], last), points[i]);
    diagonal.push_back(dot(next, last));
    for (std::size_t i = 0; i < 2 * basis.rows(); ++i) {  // twice, against round-off
      add_scaled(next, -dot(next, basis[i % basis.rows()]), basis[i % basis.rows()]);
    }
    norm = std::sqrt(dot(next, next));
    job.poll();

    const auto size = std::ssize(diagonal);
    const bool exhausted = basis.rows() == std::min(dimension, max_steps) || norm <= 1e-13 * std::ranges::max(diagonal);
    if (!exhausted && size % 8 != 0) continue;
    solver.computeFromTridiagonal(Eigen::Map<Eigen::VectorXd>(diagonal.data(), size),
                                  Eigen::Map<Eigen::VectorXd>(beside.data(), size - 1));
    const double residual = norm * std::abs(solver.eigenvectors()(size - 1, size - 1));
    if (exhausted || residual <= 1e-12 * solver.eigenvalues()[size - 1]) break;
  }
  std::vector<double> direction(dimension);
  const auto size = std::ssize(diagonal);
  for (std::ptrdiff_t i = 0; i < size; ++i) add_scaled(direction, solver.eigenvectors()(i, size - 1), basis[i]);
  return direction;
}

}  // namespace

std::vector<double> principal_component(Points points, bool standardise, Job& job) {
  std::vector<double> lens(points.rows());
  if (points.rows() < 2) return lens;
  center(points, standardise);
  const std::vector<double> direction = leading_direction(points, job);
  for (std::size_t i = 0; i < lens.size(); ++i) lens[i] = dot(points[i], direction);
  if (std::ranges::max(lens, {}, [](double value) { return std::abs(value); }) < 0) {
    for (double& value : lens) value = -value;
  }
  return lens;
}

std::vector<double> scaled_ranks(std::span<const double> values) {
  std::vector<std::pair<double, Index>> sorted(values.size());
  for (Index i = 0; i < values.size(); ++i) sorted[i] = {values[i], i};
  std::ranges::sort(sorted, {}, &std::pair<double, Index>::first);
  std::vector<double> ranks(values.size());
  for (std::size_t begin = 0, end = 0; values.size() > 1 && begin < sorted.size();) {
    while (end < sorted.size() && sorted[end].first == sorted[begin].first) ++end;
    const double rank = static_cast<double>(begin + end - 1) / 2 / static_cast<double>(values.size() - 1);
    for (; begin < end; ++begin) ranks[sorted[begin].second] = rank;
  }
  return ranks;
}

}  // namespace Gudhi::ext

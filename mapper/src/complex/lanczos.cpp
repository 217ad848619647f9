#include "mapper/src/complex/lanczos.h"

#include <Eigen/Eigenvalues>

namespace Gudhi::ext {

Eigenpair leading_eigenpair(const Symmetric_operator& multiply, std::vector<double> start, Points_view known,
                            const Lanczos_options& options) {
  const std::size_t size = start.size();
  Eigenpair pair{0, std::vector<double>(size)};
  if (known.rows() >= size) return pair;
  std::vector<double> next = std::move(start), diagonal, beside;
  Points basis(known);
  // Returns the length that is left. It goes over the basis twice, against round-off.
  const auto orthogonalise = [&] {
    for (std::size_t i = 0; i < 2 * basis.rows(); ++i) {
      const Point other = basis[i % basis.rows()];
      add_scaled(next, -dot(next, other), other);
    }
    return std::sqrt(dot(next, next));
  };
  double norm = orthogonalise();
  if (norm == 0) return pair;

  Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver;
  for (;; beside.push_back(norm)) {
    for (double& entry : next) entry /= norm;
    basis.append(next);
    next = multiply(next);
    diagonal.push_back(dot(next, basis[basis.rows() - 1]));
    norm = orthogonalise();

    const auto steps = std::ssize(diagonal);
    const bool exhausted = basis.rows() == size || diagonal.size() == options.max_steps ||
                           norm <= 1e-13 * std::max(0.0, std::ranges::max(diagonal));
    if (!exhausted && steps % 4 != 0) continue;
    solver.computeFromTridiagonal(Eigen::Map<Eigen::VectorXd>(diagonal.data(), steps),
                                  Eigen::Map<Eigen::VectorXd>(beside.data(), steps - 1));
    pair.value = solver.eigenvalues()[steps - 1];
    if (exhausted || norm * std::abs(solver.eigenvectors()(steps - 1, steps - 1)) <= options.tolerance * pair.value)
      break;
  }
  const auto steps = std::ssize(diagonal);
  for (std::ptrdiff_t i = 0; i < steps; ++i)
    add_scaled(pair.vector, solver.eigenvectors()(i, steps - 1), basis[known.rows() + i]);
  return pair;
}

void fix_sign(std::span<double> values) {
  if (std::ranges::max(values, {}, [](double value) { return std::abs(value); }) >= 0) return;
  for (double& value : values) value = -value;
}

}  // namespace Gudhi::ext

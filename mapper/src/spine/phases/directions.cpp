#include "mapper/src/spine/phases/directions.h"

#include "common/src/numeric/geometry.h"
#include "common/src/numeric/product.h"

namespace Gudhi::ext::spine {
namespace {

constexpr std::size_t principal_steps = 2;

// How a regression does on held-out rows.
struct Score {
  double unexplained = infinity;  // as a share of the targets' variation
  std::size_t right = 0;          // rows whose own class has the code that agrees best

  // Further steps fit more noise, so they must gain much. With few rows for their width, they may sort the classes
  // better and yet explain less.
  bool clearly_beats(const Score& other) const {
    return unexplained < 0.9 * other.unexplained || right > scaled(other.right, 1.15);
  }
};

Matrix<double> random_matrix(std::size_t rows, std::size_t cols, Random& random) {
  return Matrix<double>({random.centred(rows * cols).data(), rows, cols});
}

// A row for each class, with a mean of 0 over the labels: its indicator, or for very many classes a random code.
Matrix<double> class_codes(std::span<const int> labels, std::size_t classes, Random& random) {
  Matrix<double> codes =
      classes <= max_class_directions ? identity(classes) : random_matrix(classes, max_class_directions, random);
  const std::vector<double> mean = mean_of(codes, std::vector<Index>(labels.begin(), labels.end()));
  for (std::size_t c = 0; c < classes; ++c) add_scaled(codes[c], -1, mean);
  return codes;
}

Matrix<double> targets_of(Matrix_view<double> codes, std::span<const int> labels) {
  return take_rows(codes, std::vector<Index>(labels.begin(), labels.end()));
}

Score score_of(Matrix_view<double> predictions, Matrix_view<double> codes, std::span<const int> labels) {
  const Matrix<double> targets = targets_of(codes, labels), agreements = product(predictions, transposed(codes));
  Score score{squared_distance(predictions.values(), targets.values()) / dot(targets.values(), targets.values())};
  for (std::size_t i = 0; i < labels.size(); ++i)
    score.right += agreements[i][labels[i]] == std::ranges::max(agreements[i]) ? 1 : 0;
  return score;
}

// Shrinks each principal direction to the spread of the last, so that the strong ones do not take all the steps.
Matrix<double> preconditioned(Matrix<double> gradient, const Eigenvectors& principal) {
  Matrix<double> along = cross_product(principal.vectors, gradient);
  for (std::size_t i = 0; i < along.rows(); ++i) {
    for (double& value : along[i]) value *= 1 - principal.values.back() / principal.values[i];
  }
  add_scaled(gradient.values(), -1, product(principal.vectors, along).values());
  return gradient;
}

// Least squares by conjugate gradients. Stopping early does the work of a ridge.
Matrix<double> regression(const Centred_rows& rows, Matrix_view<double> targets, const Eigenvectors& principal,
                          const std::function<Score(Matrix_view<double> weights)>& score_on_held_out) {
  Matrix<double> residual = rows.transposed_times(targets), direction = preconditioned(residual, principal);
  Matrix<double> weights(rows.cols(), targets.cols()), best = direction;
  double size = dot(residual.values(), direction.values());
  const double converged = 1e-12 * size;
  Score best_score;
  const std::size_t max_steps = 4 + 400 / targets.cols();
  for (std::size_t step = 1, last_step = 1; size > converged; ++step) {
    const Matrix<double> moved = rows.times(direction);
    const double length = size / dot(moved.values(), moved.values());
    add_scaled(weights.values(), length, direction.values());
    if (const Score score = score_on_held_out(weights); score.clearly_beats(best_score)) {
      best = weights;
      best_score = score;
      // While little is explained, the signal may still lie under strong directions that take many steps to clear.
      last_step = std::min(max_steps, step + scaled(100, std::pow(std::min(1.0, score.unexplained), 12)));
    }
    if (step >= last_step) break;
    add_scaled(residual.values(), -length, rows.transposed_times(moved).values());
    Matrix<double> next = preconditioned(residual, principal);
    const double last_size = std::exchange(size, dot(residual.values(), next.values()));
    add_scaled(next.values(), size / last_size, direction.values());
    direction = std::move(next);
  }
  return best;
}

Matrix<double> side_by_side(Matrix_view<double> left, Matrix_view<double> right) {
  Matrix<double> both(left.rows(), left.cols() + right.cols());
  for (std::size_t k = 0; k < both.rows(); ++k)
    std::ranges::copy(right[k], std::ranges::copy(left[k], both[k].begin()).out);
  return both;
}

}  // namespace

Eigenvectors principal_directions(const Centred_rows& rows, std::size_t count, std::size_t steps, Random& random) {
  Matrix<double> basis = random_matrix(rows.cols(), std::min(count, rows.cols()), random);
  // Taken on both sides, since a Gram matrix of fourth powers would lose all but the strongest directions.
  for (std::size_t step = 0; step < steps; ++step)
    basis = orthonormalised(rows.transposed_times(orthonormalised(rows.times(basis))));
  const Matrix<double> scores = rows.times(basis);
  Eigenvectors principal = eigenvectors_of(cross_product(scores, scores));
  principal.vectors = product(basis, principal.vectors);
  return principal;
}

Subspace telling_subspace(const Labelled_rows& fitting, const Labelled_rows& held_out, std::size_t classes,
                          std::size_t principal_count, Random& random, Job& job) {
  const Centred_rows rows(fitting.scaled, job);
  const Eigenvectors principal = principal_directions(rows, principal_count, principal_steps, random);
  if (principal.values.front() <= 0) return rows.subspace_of(principal.vectors);
  const Matrix<double> codes = class_codes(fitting.labels, classes, random);
  const Sparse_rows unseen = rows.narrowed(held_out.scaled);
  const auto score = [&](Matrix_view<double> weights) {
    return unseen.rows() == 0 ? Score() : score_of(rows.centred_product(unseen, weights), codes, held_out.labels);
  };
  const Matrix<double> weights = regression(rows, targets_of(codes, fitting.labels), principal, score);
  const Matrix<double> all = side_by_side(principal.vectors, orthonormalised(weights));
  return rows.subspace_of(orthonormalised(orthonormalised(all)));
}

}  // namespace Gudhi::ext::spine

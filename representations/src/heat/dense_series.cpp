#include "representations/src/heat/dense_series.h"

#include "representations/src/heat/chebyshev.h"
#include "representations/src/heat/symmetric_product.h"

namespace Gudhi::ext {
namespace {

// Each even polynomial takes a product, and is kept.
constexpr std::size_t max_even_polynomials = 100, max_kept_values = 250'000'000;

std::vector<double> stationary_shares(const Component& component) {
  const double volume = component.volume();
  std::vector<double> shares(component.size());
  for (Index row = 0; row < shares.size(); ++row) shares[row] = component.degree(row) / volume;
  return shares;
}

Matrix<double> deflated_matrix(const Component& component, std::vector<double> shares) {
  for (double& share : shares) share = std::sqrt(share);
  Matrix<double> matrix = padded_square(shares.size());
  for (Index row = 0; row < shares.size(); ++row) {
    component.for_each_entry(row, [&](Index column, double value) { matrix[row][column] = value; });
    matrix[row][row] = component.quotient.matrix.diagonal[component.begin + row];
    add_scaled(matrix[row].first(shares.size()), -shares[row], shares);
  }
  return matrix;
}

// Row k holds the diagonal of T_k(X), up to the degree 4 m + 2. Each is from T_j T_k = (T_(j+k) + T_|j-k|) / 2, since
// the diagonal of a product needs only the rows' inner products. So the matrices T_2 to T_2m and X T_2m are enough.
Matrix<double> dense_moments(const Matrix<double>& x, Matrix<double> t2, std::size_t size, std::size_t m, Job& job) {
  std::vector<Matrix<double>> even(2);  // T_0, T_2, T_4...
  even[1] = std::move(t2);
  for (std::size_t j = 2; j <= m; ++j) {
    Matrix<double> next = symmetric_product(even[1], even[j - 1], size, job);
    for (std::size_t row = 0; row < size; ++row) {
      const auto out = next[row];
      for (std::size_t k = 0; k < size; ++k) out[k] = 2 * out[k] - (j > 2 ? even[j - 2][row][k] : 0);
      if (j == 2) --out[row];
    }
    even.push_back(std::move(next));
  }
  const Matrix<double> top = symmetric_product(x, even[m], size, job);  // (T_(2m+1) + T_(2m-1)) / 2

  Matrix<double> moments(4 * m + 3, size);
  for (std::size_t row = 0; row < size; ++row) {
    const auto at = [&](std::size_t degree) -> double& { return moments[degree][row]; };
    at(0) = 1;
    at(1) = x[row][row];
    for (std::size_t j = 1; j <= m; ++j) {
      at(2 * j) = even[j][row][row];
      at(2 * j + 1) = 2 * dot(x[row], even[j][row]) - at(2 * j - 1);
    }
    for (std::size_t j = 1; j <= m; ++j) {
      const std::size_t sum = 2 * (m + j), difference = 2 * (m - j);
      at(sum) = 2 * dot(even[m][row], even[j][row]) - at(difference);
      at(sum + 1) = 4 * dot(top[row], even[j][row]) - at(sum - 1) - at(difference + 1) - at(j < m ? difference - 1 : 1);
    }
    at(4 * m + 2) = 8 * dot(top[row], top[row]) - 2 * at(4 * m) - at(4 * m - 2) - 2 * at(2) - 2;
  }
  return moments;
}

// Of exp(-t (1 - radius x)) = exp(-t (1 - radius)) exp(-t radius (1 - x)). None if it has too many terms.
std::vector<double> series_within(double radius, double time, double error, std::size_t max_terms) {
  const double factor = std::exp(-time * (1 - radius));
  if (factor < 2 * error) return {0};
  if (time * radius > square(static_cast<double>(max_terms))) return {};
  std::vector<double> series = heat_series(time * radius, error / factor);
  for (double& coefficient : series) coefficient *= factor;
  return series.size() <= max_terms ? series : std::vector<double>();
}

}  // namespace

std::vector<std::vector<double>> dense_heat_diagonals(const Component& component, std::span<const double> times,
                                                      double error, Job& job) {
  const std::size_t size = component.size();
  const std::vector<double> shares = stationary_shares(component);
  Matrix<double> x = deflated_matrix(component, shares);
  Matrix<double> squared = symmetric_product(x, x, size, job);
  // The square's entries, squared, add up to the eigenvalues' fourth powers. The spare covers round-off.
  const double radius = std::min(1.0, std::pow(dot(squared.values(), squared.values()), 0.25) + 1e-6);
  for (double& value : x.values()) value *= 1 / radius;
  for (double& value : squared.values()) value *= 2 / square(radius);
  for (std::size_t row = 0; row < size; ++row) --squared[row][row];

  const std::size_t max_m = std::clamp<std::size_t>(max_kept_values / (size * size), 8, max_even_polynomials);
  std::vector<std::vector<double>> series, diagonals(times.size());
  for (double time : times) series.push_back(series_within(radius, time, error, 4 * max_m + 3));
  const std::size_t terms = std::ranges::max(series, {}, &std::vector<double>::size).size();
  const Matrix<double> moments = dense_moments(x, std::move(squared), size, std::max<std::size_t>(1, terms / 4), job);

  for (std::size_t k = 0; k < times.size(); ++k) {
    if (series[k].empty()) continue;
    diagonals[k].resize(size);
    for (std::size_t degree = series[k].size(); degree-- > 0;)
      add_scaled(diagonals[k], series[k][degree], moments[degree]);
    // The series has taken the eigenvalue that was left out for 0.
    add_scaled(diagonals[k], -std::expm1(-times[k]), shares);
  }
  return diagonals;
}

}  // namespace Gudhi::ext

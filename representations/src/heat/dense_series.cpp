#include "representations/src/heat/dense_series.h"

#include <ranges>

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

void write_deflated(const Component& component, std::vector<double> shares, Square out) {
  for (double& share : shares) share = std::sqrt(share);
  for (Index row = 0; row < shares.size(); ++row) {
    const std::span<double> values = out[row];
    component.for_each_entry(row, [&](Index column, double value) { values[column] = value; });
    values[row] = component.quotient.matrix.diagonal[component.begin + row];
    add_scaled(values, -shares[row], shares);
  }
}

// The deflated matrix A, and Chebyshev's even polynomials of X = A / radius.
class Even_polynomials {
 public:
  Even_polynomials(const Component& component, const std::vector<double>& shares, Job& job)
      : size_(component.size()), first_(4, size_), job_(job) {
    const Square a = first_[0], second = first_[1], fourth = first_[2];
    write_deflated(component, shares, a);
    multiply_symmetric(a, a, second, job);
    multiply_symmetric(second, second, fourth, job);
    // The squares of A^4's entries add up to the eigenvalues' eighth powers. The spare covers round-off.
    const double eighth_powers = sum_of(size_, [&](std::size_t row) { return dot(fourth[row], fourth[row]); });
    radius = std::min(1.0, std::pow(eighth_powers, 0.125) + 1e-6);
    const double scale = 1 / square(radius);
    for (std::size_t row = 0; row < size_; ++row) {
      for (auto [t2, t4] : std::views::zip(second[row], fourth[row])) {
        t4 = 8 * scale * (scale * t4 - t2);
        t2 *= 2 * scale;
      }
      --second[row][row];
      ++fourth[row][row];
    }
  }

  // Row k holds the diagonal of T_k(X), up to the degree 4 m + 2. Each is from T_j T_k = (T_(j+k) + T_|j-k|) / 2, since
  // the diagonal of a product needs only the rows' inner products. So T_2 to T_2m, and X T_2m, are matrices enough.
  Matrix<double> moments(std::size_t m) {
    Squares later(m - 2, size_);
    const auto even = [&](std::size_t j) { return j <= 2 ? first_[j] : later[j - 3]; };
    for (std::size_t j = 3; j <= m; ++j) {
      multiply_symmetric(even(1), even(j - 1), even(j), job_);
      for (std::size_t row = 0; row < size_; ++row) {
        for (auto [next, before] : std::views::zip(even(j)[row], even(j - 2)[row])) next = 2 * next - before;
      }
    }
    const Square a = first_[0], top = first_[3];
    multiply_symmetric(a, even(m), top, job_);  // radius (T_(2m+1) + T_(2m-1)) / 2

    Matrix<double> moments(4 * m + 3, size_);
    for (std::size_t row = 0; row < size_; ++row) {
      const auto at = [&](std::size_t degree) -> double& { return moments[degree][row]; };
      at(0) = 1;
      at(1) = a[row][row] / radius;
      for (std::size_t j = 1; j <= m; ++j) {
        at(2 * j) = even(j)[row][row];
        at(2 * j + 1) = 2 * dot(a[row], even(j)[row]) / radius - at(2 * j - 1);
      }
      for (std::size_t j = 1; j <= m; ++j) {
        const std::size_t sum = 2 * (m + j), gap = 2 * (m - j);
        at(sum) = 2 * dot(even(m)[row], even(j)[row]) - at(gap);
        at(sum + 1) = 4 * dot(top[row], even(j)[row]) / radius - at(sum - 1) - at(gap + 1) - at(j < m ? gap - 1 : 1);
      }
      at(4 * m + 2) = 8 * dot(top[row], top[row]) / square(radius) - 2 * at(4 * m) - at(4 * m - 2) - 2 * at(2) - 2;
    }
    return moments;
  }

  double radius;  // no eigenvalue of A lies beyond it

 private:
  std::size_t size_;
  Squares first_;  // A, T_2, T_4, and room for the top product
  Job& job_;
};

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
  Even_polynomials polynomials(component, shares, job);
  const std::size_t max_m = std::clamp<std::size_t>(max_kept_values / (size * size), 8, max_even_polynomials);
  std::vector<std::vector<double>> series, diagonals(times.size());
  for (double time : times) series.push_back(series_within(polynomials.radius, time, error, 4 * max_m + 3));
  const std::size_t terms = std::ranges::max(series, {}, &std::vector<double>::size).size();
  const Matrix<double> moments = polynomials.moments(std::max<std::size_t>(2, terms / 4));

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

#include "representations/src/heat/chebyshev.h"

#include <cmath>
#include <ranges>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "representations/src/heat/chebyshev.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace Gudhi::ext::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Row = Chebyshev_moments::Row;

// On the given rows, older <- factor * N * newer - older. Also sums, per lane, older * newer and older^2 after that.
void chebyshev_step(const Sparse_matrix& matrix, std::span<const Index> rows, std::size_t lanes, double factor,
                    const Row* HWY_RESTRICT newer, Row* HWY_RESTRICT older, double* mixed, double* squares) {
  const hn::CappedTag<double, Chebyshev_moments::block / 4> tag;
  using Vector = hn::Vec<decltype(tag)>;
  const std::size_t width = hn::Lanes(tag);
  const Index* HWY_RESTRICT starts = matrix.starts.data();
  const Index* HWY_RESTRICT columns = matrix.columns.data();
  const double* HWY_RESTRICT values = matrix.values.data();
  const double* HWY_RESTRICT diagonal = matrix.diagonal.data();
  Row mixed_sums{}, square_sums{};
  // A row's lanes are done together, so that each neighbour comes from memory once.
  for (const Index row : rows) {
    for (std::size_t lane = 0; lane < lanes; lane += 4 * width) {
      const auto load = [&](const Row& from, std::size_t part)
                            HWY_ATTR { return hn::Load(tag, &from[lane + part * width]); };
      const auto store = [&](Vector vector, Row& to, std::size_t part)
                             HWY_ATTR { hn::Store(vector, tag, &to[lane + part * width]); };
      const Vector own = hn::Set(tag, diagonal[row]);
      Vector sum0 = hn::Mul(own, load(newer[row], 0)), sum1 = hn::Mul(own, load(newer[row], 1));
      Vector sum2 = hn::Mul(own, load(newer[row], 2)), sum3 = hn::Mul(own, load(newer[row], 3));
      for (Index i = starts[row], end = starts[row + 1]; i < end; ++i) {
        const Vector value = hn::Set(tag, values[i]);
        const Row& other = newer[columns[i]];
        sum0 = hn::MulAdd(value, load(other, 0), sum0);
        sum1 = hn::MulAdd(value, load(other, 1), sum1);
        sum2 = hn::MulAdd(value, load(other, 2), sum2);
        sum3 = hn::MulAdd(value, load(other, 3), sum3);
      }
      const auto finish = [&](Vector sum, std::size_t part) HWY_ATTR {
        const Vector next = hn::MulSub(hn::Set(tag, factor), sum, load(older[row], part));
        store(next, older[row], part);
        store(hn::MulAdd(next, load(newer[row], part), load(mixed_sums, part)), mixed_sums, part);
        store(hn::MulAdd(next, next, load(square_sums, part)), square_sums, part);
      };
      finish(sum0, 0);
      finish(sum1, 1);
      finish(sum2, 2);
      finish(sum3, 3);
    }
  }
  std::ranges::copy(mixed_sums, mixed);
  std::ranges::copy(square_sums, squares);
}

}  // namespace Gudhi::ext::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace Gudhi::ext {
namespace {
HWY_EXPORT(chebyshev_step);
}  // namespace

// The ratios I_k / I_(k-1) come from a continued fraction, and the scale from the coefficients adding up to 1.
// I_k / I_0 is about exp(-k^2 / 2t), so the fraction starts where terms are far below round-off.
std::vector<double> heat_series(double time, double error) {
  std::vector<double> series(40 + static_cast<std::size_t>(13 * std::sqrt(time)));
  double ratio = 0;
  for (std::size_t k = series.size() - 1; k > 0; --k) {
    series[k] = ratio = time / (2 * static_cast<double>(k) + time * ratio);
  }
  series[0] = 1;
  series[1] *= 2;
  double total = series[0] + series[1];
  for (std::size_t k = 2; k < series.size(); ++k) total += series[k] *= series[k - 1];
  for (double& coefficient : series) coefficient /= total;
  double tail = 0;
  while (tail + series.back() < error) {
    tail += series.back();
    series.pop_back();
  }
  return series;
}

void Chebyshev_moments::start_from(const Sparse_matrix& matrix, Index begin, Index end) {
  if (is_reached_.size() < matrix.size()) is_reached_.resize(matrix.size());
  in_order_.clear();
  reached_.resize(end - begin);
  std::iota(reached_.begin(), reached_.end(), begin);
  for (Index row : reached_) is_reached_[row] = 1;
}

double Chebyshev_moments::work_of(const Sparse_matrix& matrix, Index begin, Index end, std::size_t steps) {
  start_from(matrix, begin, end);
  double work = 0, of_a_step = 0;
  for (std::size_t k = 0, frontier = 0, counted = 0; k < steps; ++k) {
    reach_further(matrix, std::exchange(frontier, reached_.size()));
    for (; counted < reached_.size(); ++counted)
      of_a_step += work_of_row + matrix.starts[reached_[counted] + 1] - matrix.starts[reached_[counted]];
    work += of_a_step;
  }
  for (Index row : reached_) is_reached_[row] = 0;
  return work;
}

void Chebyshev_moments::reach_further(const Sparse_matrix& matrix, std::size_t from) {
  std::size_t count = reached_.size();
  const std::size_t end = count;
  if (count == matrix.size()) return;
  for (std::size_t next = from; next < end; ++next) {
    const Index first = matrix.starts[reached_[next]], last = matrix.starts[reached_[next] + 1];
    if (reached_.size() < count + last - first) reached_.resize(2 * count + last - first);
    for (Index i = first; i < last; ++i) {
      const Index column = matrix.columns[i];
      reached_[count] = column;
      count += 1 - std::exchange(is_reached_[column], 1);
    }
  }
  reached_.resize(count);
}

// Rows that outgrow the cache are visited in the order in which they lie in memory, unless they lie far apart.
std::span<const Index> Chebyshev_moments::rows_to_visit() {
  constexpr std::size_t cached_rows = 2048, max_gap = 16;
  if (reached_.size() <= cached_rows) return reached_;
  if (in_order_.size() == reached_.size()) return in_order_;
  const auto [first, last] = std::ranges::minmax(reached_);
  if (last - first > max_gap * reached_.size()) return reached_;
  in_order_.clear();
  std::ranges::copy_if(std::views::iota(first, last + 1), std::back_inserter(in_order_),
                       [&](Index row) { return is_reached_[row]; });
  return in_order_;
}

// With x_k = T_k(N) e_i, the identity T_j T_k = (T_(j+k) + T_|j-k|) / 2 gives two moments for each product by N.
const Matrix<double>& Chebyshev_moments::compute(const Sparse_matrix& matrix, Index begin, Index end, std::size_t steps,
                                                 Job& job) {
  if (current_.size() < matrix.size()) {
    previous_.resize(matrix.size());
    current_.resize(matrix.size());
  }
  moments_.resize(2 * steps + 1);
  start_from(matrix, begin, end);
  for (Index row = begin; row < end; ++row) moments_[0][row - begin] = current_[row][row - begin] = 1;
  for (std::size_t k = 1, frontier = 0; k <= steps; ++k) {
    if (reached_.size() > 4096) job.poll();
    reach_further(matrix, std::exchange(frontier, reached_.size()));
    const auto odd = moments_[2 * k - 1], even = moments_[2 * k];
    HWY_DYNAMIC_DISPATCH(chebyshev_step)
    (matrix, rows_to_visit(), end - begin, k == 1 ? 1 : 2, current_.data(), previous_.data(), odd.data(), even.data());
    current_.swap(previous_);
    for (std::size_t lane = 0; lane < end - begin; ++lane) {
      if (k > 1) odd[lane] = 2 * odd[lane] - moments_[1][lane];
      even[lane] = 2 * even[lane] - 1;
    }
  }
  for (Index row : reached_) {
    previous_[row] = current_[row] = Row{};
    is_reached_[row] = 0;
  }
  return moments_;
}

}  // namespace Gudhi::ext
#endif

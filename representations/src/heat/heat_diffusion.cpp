#include "representations/src/heat/heat_diffusion.h"

#include "common/src/numeric/geometry.h"
#include "common/src/runtime/errors.h"
#include "representations/src/heat/chebyshev.h"
#include "representations/src/heat/heat_spectrum.h"
#include "representations/src/persistence/graph_persistence.h"

namespace Gudhi::ext {
namespace {

// The promised 1e-10 is spent on cutting the series, on merging near-equal values, and on round-off.
constexpr double series_error = 2e-12;
constexpr double tie_width = 3e-11;
// The series' round-off grows in proportion to the time.
constexpr double max_series_time = 1e5;
constexpr std::size_t max_dense_size = 5000;

void merge_near_ties(std::span<double> values) {
  std::vector<std::pair<double, Index>> sorted(values.size());
  for (Index i = 0; i < values.size(); ++i) sorted[i] = {values[i], i};
  std::ranges::sort(sorted, {}, &std::pair<double, Index>::first);
  double anchor = -infinity;
  for (auto [value, i] : sorted) {
    if (value - anchor > tie_width) anchor = value;
    values[i] = anchor;
  }
}

}  // namespace

Heat_diffusion::Heat_diffusion(std::span<const double> times) : times_(times.begin(), times.end()) {
  require(!times.empty(), "times is empty; give at least one diffusion time");
  for (double time : times) {
    require(time > 0 && std::isfinite(time), "diffusion times must be positive and finite; got ", time);
    series_.push_back(time <= max_series_time ? heat_series(time, series_error) : std::vector<double>());
  }
}

// Fills in the times at which the component has settled. For the others it uses eigenvectors or asks for the series,
// whichever costs less.
void Heat_diffusion::plan_component(const Twin_quotient& quotient, Index begin, Index end, Matrix<double>& diagonal,
                                    std::vector<Block>& blocks, Job& job) const {
  const double size = end - begin;
  double volume = 0;
  for (Index c = begin; c < end; ++c) volume += quotient.classes[c].degree;
  // The spectral gap is at least lightest edge / (diameter * volume) (Chung), and exp(-30) is below the error.
  const double settled_after = size == 1 ? 0 : 30 * size * volume / quotient.lightest_edge;

  double longest = 0;
  std::size_t steps = 0;
  for (std::size_t k = 0; k < times_.size(); ++k) {
    if (times_[k] > settled_after) {
      for (Index c = begin; c < end; ++c) diagonal[k][c] = size == 1 ? 1 : quotient.classes[c].degree / volume;
    } else {
      longest = std::max(longest, times_[k]);
      steps = std::max(steps, series_[k].size() / 2);
    }
  }
  if (longest == 0) return;

  const double entries = quotient.matrix.starts[end] - quotient.matrix.starts[begin];
  const double series_cost = static_cast<double>(steps) * std::max(size, 32.0) * (entries + 4 * size) / 4;
  const bool series_is_cheaper = series_cost < 4 * size * size * (size + 50);
  // The dense solver cannot be interrupted, so it gets large components only when nothing else will do.
  if (longest <= max_series_time && (series_is_cheaper || size > 600)) {
    for (Index first = begin; first < end; first += Chebyshev_moments::block) {
      blocks.push_back({first, std::min<Index>(end, first + Chebyshev_moments::block), steps, settled_after});
    }
    return;
  }
  require(size <= max_dense_size, "the diffusion time ", longest, " is past the limit of ", max_series_time,
          " for a connected component of more than ", max_dense_size, " vertices");
  const Matrix<double> dense = heat_diagonal_by_eigenvectors(quotient, begin, end, times_);
  job.poll();
  for (std::size_t k = 0; k < times_.size(); ++k) {
    for (Index c = begin; c < end; ++c) diagonal[k][c] = dense[c - begin][k];
  }
}

void Heat_diffusion::sum_series(const Sparse_matrix& matrix, const std::vector<Block>& blocks, Matrix<double>& diagonal,
                                Job& job) const {
  const bool is_large = matrix.size() > 256, parallel = is_large && job.threads() > 1;
  // Small graphs come by the thousand, so they share their thread's work space. A large one's is freed again.
  thread_local Chebyshev_moments shared;
  std::vector<Chebyshev_moments> own(is_large ? job.threads() : 0);
  const auto sum_block = [&](std::size_t number) {
    const Block& block = blocks[number];
    Chebyshev_moments& solver = is_large ? own[parallel ? Job::worker() : 0] : shared;
    const Matrix<double>& moments = solver.compute(matrix, block.begin, block.end, block.steps, job);
    for (std::size_t k = 0; k < times_.size(); ++k) {
      if (times_[k] > block.settled_after) continue;
      const auto out = diagonal[k].subspan(block.begin, block.end - block.begin);
      for (std::size_t degree = series_[k].size(); degree-- > 0;) add_scaled(out, series_[k][degree], moments[degree]);
    }
  };
  job.for_each(blocks.size(), std::cref(sum_block), parallel);
}

Signatures Heat_diffusion::signatures(const Graph& graph, Job& job) const {
  const Twin_quotient quotient(graph);
  Matrix<double> diagonal(times_.size(), quotient.classes.size());
  std::vector<Block> blocks;
  for (std::size_t i = 0; i + 1 < quotient.component_starts.size(); ++i) {
    plan_component(quotient, quotient.component_starts[i], quotient.component_starts[i + 1], diagonal, blocks, job);
  }
  sum_series(quotient.matrix, blocks, diagonal, job);

  Matrix<double> result(times_.size(), graph.num_vertices());
  for (std::size_t k = 0; k < times_.size(); ++k) {
    for (std::size_t c = 0; c < quotient.classes.size(); ++c) {
      const auto& twins = quotient.classes[c];
      if (twins.count == 1) continue;
      const double differences = (twins.count - 1) * std::exp(-times_[k] * twins.difference_eigenvalue);
      diagonal[k][c] = (diagonal[k][c] + differences) / twins.count;
    }
    merge_near_ties(diagonal[k]);
    for (Index v = 0; v < graph.num_vertices(); ++v) result[k][v] = diagonal[k][quotient.class_of[v]];
  }
  return {times_, std::move(result)};
}

std::vector<Points> diagrams_at(std::span<const double> times, const Graph& graph, const Signatures& signatures,
                                Job& job) {
  std::vector<Points> parts(4 * times.size());
  const auto pair_up = [&](std::size_t k) {
    Extended_diagram diagram = diagram_of(graph, signatures.at(times[k]), job);
    for (std::size_t part = 0; part < 4; ++part) parts[4 * k + part] = std::move(*diagram.parts()[part]);
  };
  job.for_each(times.size(), std::cref(pair_up), graph.num_edges() > 1000);
  return parts;
}

}  // namespace Gudhi::ext

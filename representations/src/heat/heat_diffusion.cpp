#include "representations/src/heat/heat_diffusion.h"

#include "common/src/numeric/geometry.h"
#include "common/src/runtime/errors.h"
#include "representations/src/heat/dense_series.h"
#include "representations/src/heat/resolvents.h"
#include "representations/src/persistence/graph_persistence.h"

namespace Gudhi::ext {
namespace {

// The promised 1e-10 is spent on cutting the series, on merging near-equal values, and on round-off.
constexpr double series_error = 2e-12;
constexpr double dense_series_error = 2e-11;  // whose terms cost far more
constexpr double tie_width = 3e-11;
// The series' round-off grows in proportion to the time.
constexpr double max_series_time = 1e5;
// What an elimination may take where no series will do: as much as a clique of 5000 vertices.
constexpr double max_fill = 1.25e7, max_updates = 2.1e10;

// In nanoseconds, as measured. Only their ratios matter.
struct Costs {
  double series_entry = 1.5;     // for one block in one step
  double product_entry = 0.02;   // for each of size^3
  double dense_entry = 3;        // for each of size^2, beside each product
  double ordering_entry = 100;   // once
  double resolvent_row = 200;    // at each time
  double resolvent_update = 14;  // likewise
};
constexpr Costs costs;

// Where every block reaches every row at once.
double most_series_cost(const Component& component, std::size_t steps) {
  const double blocks = std::ceil(component.size() / double{Chebyshev_moments::block});
  const double work = static_cast<double>(component.entries()) + Chebyshev_moments::work_of_row * component.size();
  return costs.series_entry * static_cast<double>(steps) * blocks * work;
}

// From how far a few blocks reach.
double series_cost(const Component& component, std::size_t steps, Chebyshev_moments& scout) {
  constexpr Index samples = 5, block = Chebyshev_moments::block;
  if (component.size() < 4 * samples * block) return most_series_cost(component, steps);
  const double work = sum_of(samples, [&](std::size_t sample) {
    const auto begin = static_cast<Index>(component.begin + (2 * sample + 1) * component.size() / (2 * samples));
    return scout.work_of(component.quotient.matrix, begin, begin + block, steps);
  });
  return costs.series_entry * work / samples * component.size() / block;
}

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
  by_length_ = first_indices(times.size());
  std::ranges::sort(by_length_, {}, [&](Index k) { return times[k]; });
}

void Heat_diffusion::fill_settled(const Component& component, Open_times& open, Matrix<double>& diagonal) const {
  const double size = component.size(), volume = component.volume();
  // The spectral gap is at least lightest edge / (diameter * volume) (Chung), and exp(-30) is below the error.
  const double settled_after = size == 1 ? 0 : 30 * size * volume / component.quotient.lightest_edge;
  for (; !open.empty() && times_[open.back()] > settled_after; open.pop_back()) {
    for (Index row = 0; row < size; ++row)
      diagonal[open.back()][component.begin + row] = size == 1 ? 1 : component.degree(row) / volume;
  }
}

void Heat_diffusion::fill_dense(const Component& component, Open_times& open, Matrix<double>& diagonal,
                                Job& job) const {
  // A product does the work of two steps, and there are two more. Beyond so many steps, that hardly counts.
  constexpr std::size_t many_steps = 100;
  const std::size_t steps = series_[open.back()].empty() ? many_steps : steps_for(open.back());
  const double size = component.size() + 12.0;  // with its padding
  const double product_cost = square(size) * (costs.product_entry * size + costs.dense_entry);
  if ((static_cast<double>(steps) / 2 + 2) * product_cost > most_series_cost(component, steps)) return;
  const auto diagonals = dense_heat_diagonals(component, take(times_, open), dense_series_error, job);
  for (std::size_t i = open.size(); i-- > 0;) {
    if (diagonals[i].empty()) continue;
    std::ranges::copy(diagonals[i], &diagonal[open[i]][component.begin]);
    open.erase(open.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

void Heat_diffusion::fill_by_resolvents(const Component& component, Open_times& open, Chebyshev_moments& scout,
                                        Matrix<double>& diagonal, Job& job) const {
  const auto count = static_cast<double>(open.size()), entries = static_cast<double>(component.entries());
  const auto cost_for = [&](double updates) {
    return count * (costs.resolvent_row * component.size() + costs.resolvent_update * updates);
  };
  const auto cost_by_series = [&](Index k) {
    return series_[k].empty() ? infinity : series_cost(component, steps_for(k), scout);
  };
  // Finding the order may be in vain, so it must be cheap beside the series. Equal lists would give the fewest updates.
  const double least_cost = 4 * costs.ordering_entry * entries + cost_for(square(entries) / 8 / component.size());
  if (!series_[open.back()].empty() && most_series_cost(component, steps_for(open.back())) < least_cost) return;
  const double to_beat = cost_by_series(open.back());
  if (to_beat < least_cost) return;

  const double affordable = std::min(max_updates, to_beat / count / costs.resolvent_update);
  const auto elimination = Elimination::of(component, affordable, max_fill + entries, job);
  require(elimination || to_beat < infinity, "the diffusion time ", times_[open.back()], " is past the limit of ",
          max_series_time, " for a connected component of ", component.size(), " vertices that is as tangled as this");
  for (; elimination && !open.empty() && cost_by_series(open.back()) > cost_for(elimination->updates);
       open.pop_back()) {
    std::ranges::copy(heat_diagonal_by_resolvents(component, *elimination, times_[open.back()], job),
                      &diagonal[open.back()][component.begin]);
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
      if (times_[k] > block.longest_time) continue;
      const auto out = diagonal[k].subspan(block.begin, block.end - block.begin);
      std::ranges::fill(out, 0);
      for (std::size_t degree = series_[k].size(); degree-- > 0;) add_scaled(out, series_[k][degree], moments[degree]);
    }
  };
  job.for_each(blocks.size(), std::cref(sum_block), parallel);
}

Signatures Heat_diffusion::signatures(const Graph& graph, Job& job) const {
  const Twin_quotient quotient(graph);
  Matrix<double> diagonal(times_.size(), quotient.classes.size());
  std::vector<Block> blocks;
  Open_times open;  // the longest last
  Chebyshev_moments scout;
  for (std::size_t i = 0; i + 1 < quotient.component_starts.size(); ++i) {
    const Component component{quotient, quotient.component_starts[i], quotient.component_starts[i + 1]};
    open = by_length_;
    fill_settled(component, open, diagonal);
    if (!open.empty()) fill_dense(component, open, diagonal, job);
    if (!open.empty()) fill_by_resolvents(component, open, scout, diagonal, job);
    for (Index first = component.begin; !open.empty() && first < component.end; first += Chebyshev_moments::block) {
      const Index end = std::min<Index>(component.end, first + Chebyshev_moments::block);
      blocks.push_back({first, end, steps_for(open.back()), times_[open.back()]});
    }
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
  const Rings rings(graph);
  const auto pair_up = [&](std::size_t k) {
    Extended_diagram diagram = diagram_of(graph, rings, signatures.at(times[k]), job);
    for (std::size_t part = 0; part < 4; ++part) parts[4 * k + part] = std::move(*diagram.parts()[part]);
  };
  job.for_each(times.size(), std::cref(pair_up), graph.num_edges() > 1000);
  return parts;
}

}  // namespace Gudhi::ext

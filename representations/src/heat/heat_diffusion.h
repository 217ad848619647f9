#pragma once

#include "common/src/runtime/job.h"
#include "representations/src/heat/chebyshev.h"

namespace Gudhi::ext {

// The heat kernel signatures of one graph.
struct Signatures {
  // One value a vertex, at one of the times.
  std::span<const double> at(double time) const { return values[std::ranges::find(times, time) - times.begin()]; }

  std::span<const double> times;  // the diffusion's own
  Matrix<double> values;          // a row per time and a column per vertex
};

// The four parts of the signatures' extended persistence at these times, time after time.
std::vector<Points> diagrams_at(std::span<const double> times, const Graph& graph, const Signatures& signatures,
                                Job& job);

// Heat kernel signatures at fixed times, for any number of graphs.
class Heat_diffusion {
 public:
  explicit Heat_diffusion(std::span<const double> times);

  Signatures signatures(const Graph& graph, Job& job) const;

 private:
  struct Block {
    Index begin, end;
    std::size_t steps;
    double longest_time;  // that it serves
  };

  // Each fills in the diagonal at the times that suit its route, and takes those off the list of open ones.
  using Open_times = std::vector<Index>;
  void fill_settled(const Component& component, Open_times& open, Matrix<double>& diagonal) const;
  void fill_dense(const Component& component, Open_times& open, Matrix<double>& diagonal, Job& job) const;
  void fill_by_resolvents(const Component& component, Open_times& open, Chebyshev_moments& scout,
                          Matrix<double>& diagonal, Job& job) const;
  std::size_t steps_for(Index time) const { return series_[time].size() / 2; }
  void sum_series(const Sparse_matrix& matrix, const std::vector<Block>& blocks, Matrix<double>& diagonal,
                  Job& job) const;

  std::vector<double> times_;
  std::vector<Index> by_length_;
  std::vector<std::vector<double>> series_;  // empty where the time is too long for one
};

}  // namespace Gudhi::ext

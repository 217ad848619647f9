#pragma once

#include "common/src/runtime/job.h"
#include "representations/src/heat/twin_quotient.h"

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
    double settled_after;
  };

  void plan_component(const Twin_quotient& quotient, Index begin, Index end, Matrix<double>& diagonal,
                      std::vector<Block>& blocks, Job& job) const;
  void sum_series(const Sparse_matrix& matrix, const std::vector<Block>& blocks, Matrix<double>& diagonal,
                  Job& job) const;

  std::vector<double> times_;
  std::vector<std::vector<double>> series_;  // empty where the time is too long for one
};

}  // namespace Gudhi::ext

#pragma once

#include "common/src/runtime/job.h"
#include "representations/src/heat/twin_quotient.h"

namespace Gudhi::ext {

// Heat kernel signatures at fixed times, for any number of graphs.
class Heat_diffusion {
 public:
  explicit Heat_diffusion(std::span<const double> times);

  // A row per time and a column per vertex.
  Matrix<double> signatures(const Graph& graph, Job& job) const;
  // The four parts of their extended persistence, time after time.
  std::vector<Points> diagrams(const Graph& graph, Job& job) const;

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

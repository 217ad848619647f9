#pragma once

#include <optional>

#include "common/src/neighbours/neighbour_graph.h"

namespace Gudhi::ext {

// A cloud with its distinct points, and its neighbour graph, which is built once and only if someone asks for it.
class Surveyed_cloud {
 public:
  Surveyed_cloud(const Cloud& cloud, std::size_t min_samples, Job& job)
      : cloud_(cloud), space_(Metric_space::of(cloud, job)), min_samples_(min_samples), job_(job) {}

  const Cloud& cloud() const { return cloud_; }
  const Metric_space& space() const { return *space_; }
  const Neighbour_graph& graph() { return graph_ ? *graph_ : graph_.emplace(*space_, min_samples_, job_); }

 private:
  Cloud cloud_;
  std::unique_ptr<Metric_space> space_;
  std::optional<Neighbour_graph> graph_;
  std::size_t min_samples_;
  Job& job_;
};

}  // namespace Gudhi::ext

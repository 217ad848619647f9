#pragma once

#include <optional>

#include "common/src/neighbours/neighbour_graph.h"
#include "common/src/neighbours/spaces.h"

namespace Gudhi::ext {

// A cloud with its distinct points, and its neighbour graph, which is built once and only if someone asks for it.
class Surveyed_cloud {
 public:
  Surveyed_cloud(const Cloud& cloud, std::size_t min_samples, Job& job)
      : cloud_(cloud), space_(Metric_space::of(cloud, job)), min_samples_(min_samples), job_(job) {}
  // Rows drawn from another, which must outlive this. See resampled_space.
  Surveyed_cloud(const Surveyed_cloud& whole, const Neighbour_lists& lists, std::vector<Index> drawn, Job& job)
      : cloud_(whole.cloud_),
        drawn_(std::move(drawn)),
        space_(resampled_space(whole.space(), lists, drawn_, job)),
        min_samples_(whole.min_samples_),
        job_(job) {}

  std::size_t size() const { return space_->points_of_rows().size(); }
  const Cloud& cloud() const { return cloud_; }
  // Where some rows of this are in cloud().
  std::vector<Index> in_cloud(std::span<const Index> rows) const {
    return drawn_.empty() ? std::vector(rows.begin(), rows.end()) : take(drawn_, rows);
  }
  const Metric_space& space() const { return *space_; }
  std::shared_ptr<const Metric_space> shared_space() const { return space_; }
  const Neighbour_graph& graph() { return graph_ ? *graph_ : graph_.emplace(*space_, min_samples_, job_); }

 private:
  Cloud cloud_;
  std::vector<Index> drawn_;
  std::shared_ptr<const Metric_space> space_;
  std::optional<Neighbour_graph> graph_;
  std::size_t min_samples_;
  Job& job_;
};

}  // namespace Gudhi::ext

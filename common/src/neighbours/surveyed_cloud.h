#pragma once

#include <gudhi_ext/cloud.h>

#include <optional>

#include "common/src/neighbours/neighbour_graph.h"

namespace Gudhi::ext {

// A cloud with its distinct points, and its neighbour graph, which is built once and only if someone asks for it.
class Surveyed_cloud {
 public:
  // The space is that of the rows `drawn`, or of all if none are. Both must outlive this.
  Surveyed_cloud(const Cloud& cloud, const Metric_space& space, std::size_t min_samples, Job& job,
                 std::span<const Index> drawn = {})
      : cloud_(cloud), space_(space), drawn_(drawn), min_samples_(min_samples), job_(job) {}

  std::size_t size() const { return space_.points_of_rows().size(); }
  const Cloud& cloud() const { return cloud_; }
  // Where some rows of this are in cloud().
  std::vector<Index> in_cloud(std::span<const Index> rows) const {
    return drawn_.empty() ? std::vector(rows.begin(), rows.end()) : take(drawn_, rows);
  }
  const Metric_space& space() const { return space_; }
  const Neighbour_graph& graph() { return graph_ ? *graph_ : graph_.emplace(space_, min_samples_, job_); }

 private:
  Cloud cloud_;
  const Metric_space& space_;
  std::span<const Index> drawn_;
  std::optional<Neighbour_graph> graph_;
  std::size_t min_samples_;
  Job& job_;
};

}  // namespace Gudhi::ext

#include "mapper/src/spine/recipes/standard_start.h"

#include "common/src/numeric/product.h"
#include "mapper/src/spine/model/quotas.h"
#include "mapper/src/spine/phases/class_shape.h"
#include "mapper/src/spine/phases/resizing.h"
#include "mapper/src/spine/recipes/standard_settings.h"

namespace Gudhi::ext::spine {
namespace {

template <class T>
T total_of(const std::vector<T>& values) {
  return std::accumulate(values.begin(), values.end(), T{0});
}

// The rows of each class that the first graphs follow: all, if each is to be a vertex.
std::vector<std::vector<Index>> heavy_members(const Training_set& data, std::span<const Index> rows,
                                              const Standard_budget& budget) {
  auto members = data.by_class(rows);
  if (budget.total == data.points.rows()) return members;
  for (auto& own : members) {
    const double least = tuned.min_starting_weight * data.weight_of(own) / static_cast<double>(own.size());
    std::erase_if(own, [&](Index row) { return data.weights[row] < least; });
  }
  return members;
}

}  // namespace

Standard_start::Standard_start(Training& training, const Standard_budget& budget, std::span<const Index> rows,
                               std::span<const Index> fitting)
    : run_(training),
      budget_(budget),
      members_(heavy_members(training.data, fitting, budget)),
      nerves_(members_.size()) {
  const auto all = heavy_members(run_.data, rows, budget);
  const std::uint64_t seed = run_.random.bits();
  const auto find_nerve = [&](std::size_t c) {
    const auto sample = at_most(tuned.max_shape_rows, all[c]);
    const Points points = take_rows(run_.data.points, sample);
    const auto lens = run_.options.lens ? run_.own_lens(sample) : std::vector<double>();
    Random random(seed + c);
    Job part({1, [&](const Progress&) { run_.job.poll(); }});  // whose stages are not the fit's
    nerves_[c] = class_nerve(points, lens, tuned.nerve, random, part);
  };
  run_.job.for_each(nerves_.size(), find_nerve, !run_.options.lens);
}

// By the square root of weighted class size, which leaves small classes enough to start with.
std::vector<std::size_t> Standard_start::share_out(std::size_t total, std::span<const std::size_t> least) const {
  std::vector<std::size_t> sizes;
  std::vector<double> claims;
  for (std::size_t c = 0; c < members_.size(); ++c) {
    claims.push_back(std::sqrt(run_.data.weight_of(members_[c])));
    sizes.push_back(std::max(least[c], members_[c].size()));
  }
  const std::size_t fewest = std::accumulate(least.begin(), least.end(), std::size_t{0});
  return apportion(std::clamp(total, fewest, total_of(sizes)), claims, least, sizes, run_.random);
}

// A class's shape may need more than its starting share, and gets that as far as the budget goes.
std::vector<std::size_t> Standard_start::starting_quotas(std::vector<std::size_t> least) const {
  const bool is_fixed = budget_.is_per_class;
  if (is_fixed || total_of(least) > budget_.total) {
    const auto most = is_fixed ? budget_.most : share_out(budget_.total, std::vector<std::size_t>(least.size(), 1));
    for (std::size_t c = 0; c < least.size(); ++c) least[c] = std::min(least[c], most[c]);
  }
  // With a vertex for every point, there is nothing to wait for.
  const double share = budget_.total == run_.data.points.rows() ? 1 : tuned.starting_share;
  if (!is_fixed) return share_out(scaled(budget_.total, share), least);
  for (std::size_t c = 0; c < least.size(); ++c) least[c] = std::max(least[c], scaled(budget_.most[c], share));
  return least;
}

Cell_graph Standard_start::in_metric(Cell_graph graph) const {
  const Matrix<double>& map = run_.space.map;
  if (map.rows() > 0) graph.centers = product(graph.centers, map);
  return graph;
}

Cell_graph Standard_start::filled_up(Cell_graph graph, std::size_t label, std::size_t quota) const {
  const auto sample =
      at_most(std::max(tuned.min_skeleton_rows, tuned.skeleton_rows_per_vertex * quota), members_[label]);
  if (graph.centers.rows() >= std::min(quota, sample.size())) return graph;
  return subdivided(graph, take_rows(run_.data.points, sample), std::min(quota, sample.size()), tuned.nerve.lloyd,
                    run_.random, run_.job);
}

Class_graphs Standard_start::plain_centers(std::size_t total) const {
  const Frame frame(run_.data.points);
  const auto quotas = share_out(total, std::vector<std::size_t>(members_.size(), 1));
  Class_graphs graphs;
  for (std::size_t c = 0; c < members_.size(); ++c) {
    Cell_graph whole{Points(0, frame.dimension()), {}, {}};
    whole.centers.append(mean_of(run_.data.points, members_[c]));
    graphs.emplace_back(frame, filled_up(std::move(whole), c, quotas[c]).centers, std::span<const Edge>());
  }
  return graphs;
}

Class_graphs Standard_start::nerves() const {
  const Frame frame(run_.data.points);
  Class_graphs graphs;
  for (const Cell_graph& nerve : nerves_) graphs.emplace_back(frame, in_metric(nerve).centers, nerve.edges);
  return graphs;
}

Class_graphs Standard_start::skeletons() const {
  const auto shares = starting_quotas(std::vector<std::size_t>(nerves_.size(), 1));
  std::vector<Class_shape> shapes;
  std::vector<std::size_t> needs;
  for (std::size_t c = 0; c < nerves_.size(); ++c) {
    const double rows_per_vertex = total_of(nerves_[c].masses) / static_cast<double>(shares[c]);
    shapes.emplace_back(nerves_[c], tuned.min_component_share * rows_per_vertex, run_.job);
    needs.push_back(shapes.back().min_size());
  }

  const auto quotas = starting_quotas(std::move(needs));
  const Frame frame(run_.data.points);
  Class_graphs graphs;
  for (std::size_t c = 0; c < shapes.size(); ++c) {
    const Cell_graph skeleton = filled_up(in_metric(shapes[c].at_most(quotas[c])), c, quotas[c]);
    graphs.emplace_back(frame, skeleton.centers, skeleton.edges);
  }
  return graphs;
}

}  // namespace Gudhi::ext::spine

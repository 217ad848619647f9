#include <gudhi_ext/mapper_questions.h>

#include <ranges>
#include <set>

#include "common/src/containers/table_rows.h"
#include "common/src/neighbours/cloud_space.h"
#include "common/src/runtime/errors.h"
#include "mapper/src/complex/stages.h"

namespace Gudhi::ext {
namespace {

// The median of so many neighbours' ranges says how far the data reaches. An outlier's own would be far too long.
constexpr std::size_t range_neighbours = 5;
// A point with lens values looks this far for a neighbour in its own intervals.
constexpr std::size_t lens_neighbours = 20;

using Interval_range = std::pair<Index, Index>;

}  // namespace

// The intervals of any value of a lens: those of the nearest training value, since a cover may be defined by ranks.
class Interval_lookup {
 public:
  Interval_lookup(Matrix_view<double> lenses, std::size_t lens, const Interval_cover& cover) {
    for (std::size_t row = 0; row < lenses.rows(); ++row)
      entries_.emplace_back(lenses[row][lens], cover.intervals_of(row));
    std::ranges::sort(entries_);
  }

  Interval_range operator()(double value) const {
    auto entry = std::ranges::lower_bound(entries_, value, {}, &Entry::first);
    const bool is_lower_nearer =
        entry == entries_.end() || (entry != entries_.begin() && value - entry[-1].first < entry->first - value);
    return (is_lower_nearer ? entry[-1] : *entry).second;
  }

 private:
  using Entry = std::pair<double, Interval_range>;
  std::vector<Entry> entries_;
};

class Mapper_locator::Implementation {
 public:
  Implementation(const Mapper_complex& complex, const Cloud& cloud, const Mapper_options& options, Job& job)
      : columns_(std::visit([](const auto& rows) { return Table(rows).cols(); }, cloud.rows)),
        space_(Cloud_space::of(cloud, job)),
        search_(space_->search(job)) {
    Surveyed_cloud surveyed(cloud, *space_, options.hdbscan.min_samples, job);
    covers_ = covers_of(complex, surveyed, options);
    for (std::size_t lens = 0; lens < covers_.size(); ++lens)
      lookups_.emplace_back(complex.lenses, lens, covers_[lens]);
    for (const Mapper_node& node : complex.nodes) patches_.push_back(node.patch);
    nodes_at_ = sets_holding(cloud.size(), complex.nodes.size(), [&](Index node) {
      const std::span<const Index> members = complex.nodes[node].members;
      return std::ranges::binary_search(vertices_of(complex), node) ? members : members.first(0);
    });
    const Neighbour_graph& graph = surveyed.graph();
    for (Index point = 0; point < graph.size(); ++point) squared_ranges_.push_back(graph.squared_range(point));
    index_rows(*space_);
  }

  std::vector<std::vector<Index>> locate(const Table& points, Matrix_view<double> lenses, Job& job) const {
    require(points.cols() == columns_, "the points have ", points.cols(), " columns, but the complex was built on ",
            columns_);
    require_values(points);
    const bool has_lenses = lenses.cols() > 0;
    require(!has_lenses || (lenses.rows() == points.rows() && lenses.cols() == covers_.size()),
            "the lenses must have the shape (", points.rows(), ", ", covers_.size(), "); got (", lenses.rows(), ", ",
            lenses.cols(), ")");
    const std::size_t count = std::min(space_->size(), has_lenses ? lens_neighbours : range_neighbours);
    const Neighbour_lists lists = search_(points, count, job);
    std::vector<std::vector<Index>> nodes(points.rows());
    job.for_blocks(points.rows(), 1024, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i)
        nodes[i] = nodes_near(within_range(lists[i]), wanted_intervals(has_lenses ? lenses[i] : Point()));
    });
    return nodes;
  }

 private:
  // The intervals that a point lies in, for the lenses where that is known.
  using Wanted = std::vector<std::pair<std::size_t, Interval_range>>;

  // Of the rows that repeat a point, one is enough for each way that they lie in the cover.
  void index_rows(const Metric_space& space) {
    const auto points = space.points_of_rows();
    std::set<std::pair<Index, std::vector<Interval_range>>> seen;
    std::vector<Index> kept;
    for (Index row = 0; row < points.size(); ++row) {
      if (space.counts()[points[row]] > 1) {
        std::vector<Interval_range> intervals;
        for (const Interval_cover& cover : covers_) intervals.push_back(cover.intervals_of(row));
        if (!seen.emplace(points[row], std::move(intervals)).second) continue;
      }
      kept.push_back(row);
    }
    rows_at_ = Adjacency(space.size(), [&](const auto& add) {
      for (Index row : kept) add(points[row], row);
    });
  }

  std::span<const Neighbour> within_range(std::span<const Neighbour> list) const {
    std::vector<double> ranges;
    for (const Neighbour neighbour : list | std::views::take(range_neighbours))
      ranges.push_back(squared_ranges_[neighbour.point()]);
    const double range = quantile_of(std::move(ranges), 0.5);
    return {list.begin(), std::ranges::upper_bound(list, range, {}, &Neighbour::squared_distance)};
  }

  Wanted wanted_intervals(Point values) const {
    Wanted wanted;
    for (std::size_t lens = 0; lens < values.size(); ++lens) {
      if (!std::isnan(values[lens])) wanted.emplace_back(lens, lookups_[lens](values[lens]));
    }
    return wanted;
  }

  std::vector<Index> nodes_near(std::span<const Neighbour> neighbours, const Wanted& wanted) const {
    const auto lies_alike = [&](Index row) {
      return std::ranges::all_of(wanted,
                                 [&](const auto& own) { return covers_[own.first].intervals_of(row) == own.second; });
    };
    const auto is_wanted = [&](Index node) {
      return std::ranges::all_of(wanted, [&](const auto& own) {
        const auto& [lens, intervals] = own;
        return patches_[node][lens] >= intervals.first && patches_[node][lens] < intervals.second;
      });
    };
    // Failing a row in just the same intervals, the nearest that shares some gives its nodes in those.
    std::set<Index> nodes, partly;
    for (const Neighbour neighbour : neighbours) {
      const auto rows = rows_at_[neighbour.point()];
      if (std::ranges::any_of(rows, lies_alike)) {
        for (Index row : rows | std::views::filter(lies_alike)) nodes.insert_range(nodes_at_[row]);
        return {std::from_range, nodes};
      }
      if (!partly.empty()) continue;
      for (Index row : rows) partly.insert_range(nodes_at_[row] | std::views::filter(is_wanted));
    }
    return {std::from_range, partly};
  }

  std::size_t columns_;
  std::unique_ptr<const Cloud_space> space_;
  Cloud_space::Search search_;
  std::vector<Interval_cover> covers_;
  std::vector<Interval_lookup> lookups_;
  std::vector<std::vector<Index>> patches_;  // by node
  Adjacency nodes_at_;                       // by row
  Adjacency rows_at_;                        // by point
  std::vector<double> squared_ranges_;       // by point
};

Mapper_locator::Mapper_locator(const Mapper_complex& complex, const Cloud& cloud, const Mapper_options& options,
                               const Execution& execution) {
  check(complex, cloud, options);
  Job job(execution);
  implementation_ = std::make_shared<const Implementation>(complex, cloud, options, job);
}

std::vector<std::vector<Index>> Mapper_locator::locate(const Table& points, Matrix_view<double> lenses,
                                                       const Execution& execution) const {
  Job job(execution);
  return implementation_->locate(points, lenses, job);
}

}  // namespace Gudhi::ext

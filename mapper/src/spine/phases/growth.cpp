#include "mapper/src/spine/phases/growth.h"

#include <optional>
#include <set>

namespace Gudhi::ext::spine {
namespace {

// What one insertion did to a graph.
struct Insertion {
  Index vertex;
  std::vector<Index> edges;
  Index deleted_edge = no_index;
};

// Points of one class, grouped by the cell that carries them, with the groups ranked by score.
// An insertion changes only the points that are nearer to a new cell, and those of the deleted edge.
class Carriers {
 public:
  // A point's part in its group's score, or nothing if it is to be left out of the group.
  using Score = std::function<std::optional<double>(Index point, double squared_distance)>;

  Carriers(const Class_graph& graph, Points_view points, std::span<const Index> rows, std::vector<Foot> feet,
           Score score, Job& job)
      : graph_(graph),
        points_(points),
        rows_(rows),
        score_(std::move(score)),
        job_(job),
        feet_(rows.size()),
        packets_(make_packets(graph.cells().frame(), points, rows)) {
    for (Index point = 0; point < rows.size(); ++point) assign(point, feet[point]);
    rank_changed_groups();
  }

  bool is_empty() const { return ranking_.empty(); }
  Cell best_cell() const { return {!std::get<1>(*ranking_.begin()), std::get<2>(*ranking_.begin())}; }

  // The rows that count in the best group, and how far along the cell each lies.
  std::pair<std::vector<Index>, std::vector<double>> best_group() {
    std::pair<std::vector<Index>, std::vector<double>> result;
    for (Index point : group_of(best_cell()).points) {
      if (!score_(point, feet_[point].squared_distance)) continue;
      result.first.push_back(rows_[point]);
      result.second.push_back(feet_[point].t);
    }
    return result;
  }

  void follow(const Insertion& insertion) {
    if (insertion.deleted_edge != no_index) {
      const std::vector<Index> orphans = group_of({true, insertion.deleted_edge}).points;
      std::vector<Index> rows;
      for (Index point : orphans) rows.push_back(rows_[point]);
      const std::vector<Foot> feet = find_feet(graph_.cells(), points_, rows, job_);
      for (std::size_t i = 0; i < orphans.size(); ++i) assign(orphans[i], feet[i]);
    }
    std::vector<Edge> ends;
    for (Index edge : insertion.edges) ends.push_back(graph_.edges()[edge]);
    const Cell_set added = graph_.cells().copy_of_edges(ends);
    for (std::size_t number = 0; number < packets_.size(); ++number) {
      added.visit_near(packets_[number], [&](std::size_t lane, Cell cell) {
        if (!cell.is_edge && cell.index != 1) return;  // the new vertex is the second end of the first edge
        const auto point = static_cast<Index>(number * packet_size + lane);
        const Cell own{cell.is_edge, cell.is_edge ? insertion.edges[cell.index] : insertion.vertex};
        const Foot foot = graph_.cells().foot(packets_[number][lane], own);
        if (foot.beats(feet_[point])) assign(point, foot);
      });
    }
    rank_changed_groups();
  }

 private:
  // The highest score first, then edges before vertices, then the lowest number.
  using Rank = std::tuple<double, bool, Index>;
  struct Group {
    std::vector<Index> points;
    std::optional<Rank> rank;
    bool has_changed = false;
  };

  Group& group_of(Cell cell) {
    auto& groups = cell.is_edge ? edge_groups_ : vertex_groups_;
    if (groups.size() <= cell.index) groups.resize(cell.index + 1);
    return groups[cell.index];
  }

  void assign(Index point, const Foot& foot) {
    for (Cell cell : {feet_[point].cell, foot.cell}) {
      if (cell.index != no_index && !std::exchange(group_of(cell).has_changed, true)) changed_.push_back(cell);
    }
    group_of(foot.cell).points.push_back(point);
    feet_[point] = foot;
    packets_[point / packet_size].set_radius(point % packet_size, foot.squared_distance);
  }

  // Scores are summed afresh and in row order, so that they do not depend on the graph's history.
  void rank_changed_groups() {
    for (Cell cell : changed_) {
      Group& group = group_of(cell);
      std::erase_if(group.points, [&](Index point) { return feet_[point].cell != cell; });
      sort_distinct(group.points);
      std::optional<double> total;
      for (Index point : group.points) {
        if (const auto score = score_(point, feet_[point].squared_distance)) total = total.value_or(0) + *score;
      }
      if (group.rank) ranking_.erase(*group.rank);
      group.rank.reset();
      if (total) ranking_.insert(group.rank.emplace(-*total, !cell.is_edge, cell.index));
      group.has_changed = false;
    }
    changed_.clear();
  }

  const Class_graph& graph_;
  Points_view points_;
  std::span<const Index> rows_;
  Score score_;
  Job& job_;
  std::vector<Foot> feet_;
  std::vector<Packet> packets_;
  std::vector<Group> vertex_groups_, edge_groups_;
  std::vector<Cell> changed_;
  std::set<Rank> ranking_;
};

// A group that crowds at a leaf's end of its edge extends the graph there instead of bisecting the edge.
Cell site_for(const Class_graph& graph, Cell carrier, std::span<const double> places) {
  if (!carrier.is_edge) return carrier;
  const auto at_ends = std::ranges::count_if(places, [](double t) { return t <= 1e-6 || t >= 1 - 1e-6; });
  if (10 * at_ends <= 7 * std::ssize(places)) return carrier;
  const auto in_first_half = std::ranges::count_if(places, [](double t) { return t < 0.5; });
  const Index end = graph.edges()[carrier.index][2 * in_first_half > std::ssize(places) ? 0 : 1];
  return graph.edges_at(end).size() == 1 ? Cell{false, end} : carrier;
}

Insertion insert_vertex(Class_graph& graph, Points_view points, Carriers& carriers) {
  const auto [rows, places] = carriers.best_group();
  const Cell site = site_for(graph, carriers.best_cell(), places);
  const Index vertex = graph.add_vertex(mean_of(points, rows));
  if (!site.is_edge) return {vertex, {graph.add_edge(site.index, vertex)}};
  const auto [a, b] = graph.edges()[site.index];
  graph.remove_edge(site.index);
  return {vertex, {graph.add_edge(a, vertex), graph.add_edge(b, vertex)}, site.index};
}

}  // namespace

std::size_t grow(Class_graphs& graphs, int label, std::size_t count, const Training_set& data,
                 std::span<const Index> validation, std::span<const Index> fitting, Job& job) {
  Class_graph& graph = graphs[label];
  const Points_view points = data.points;
  const std::vector<Margin> margins = find_margins(graphs, data, validation, job);
  std::vector<Foot> feet;
  for (std::size_t i = 0; i < margins.size(); ++i)
    feet.push_back(graph.cells().foot(points[validation[i]], margins[i].own.foot.cell));
  const auto weight_if_wrong = [&](Index point, double squared_distance) {
    const bool is_right = margins[point].rival.loses_to(graph.scale(squared_distance), label);
    return is_right ? std::nullopt : std::optional(data.weights[validation[point]]);
  };
  Carriers errors(graph, points, validation, std::move(feet), weight_if_wrong, job);
  std::optional<Carriers> distortion;

  std::size_t fallbacks = 0;
  for (std::size_t i = 0; i < count; ++i) {
    job.poll();
    if (errors.is_empty() && !distortion) {
      const auto distance = [&](Index point, double squared_distance) {
        return std::optional(data.weights[fitting[point]] * squared_distance);
      };
      distortion.emplace(graph, points, fitting, find_feet(graph.cells(), points, fitting, job), distance, job);
    }
    fallbacks += errors.is_empty();
    const Insertion insertion = insert_vertex(graph, points, errors.is_empty() && distortion ? *distortion : errors);
    errors.follow(insertion);
    if (distortion) distortion->follow(insertion);
  }
  graph.compact();
  return fallbacks;
}

}  // namespace Gudhi::ext::spine

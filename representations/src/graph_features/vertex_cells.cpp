#include "representations/src/graph_features/vertex_cells.h"

#include <unordered_set>

#include "common/src/containers/numbering.h"
#include "common/src/containers/pool.h"
#include "common/src/search/nearest.h"
#include "representations/src/graph_features/patterns.h"
#include "representations/src/graph_features/vertex_features.h"

namespace Gudhi::ext {
namespace {

struct Distinct_vertices {
  Weighted_points<> points;
  std::vector<std::pair<std::size_t, Index>> firsts;  // the graph, and the vertex or edge
};

Distinct_vertices distinct_vertices(const Matrix<Points>& table, std::size_t position, Job& job) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < table.rows(); ++i) count += table[i][position].rows();
  Distinct_vertices found{Weighted_points<>(table[0][position].cols()), {}};
  Numbering numbering(count + 1);
  Pulse pulse(job);
  for (std::size_t i = 0; i < table.rows(); ++i) {
    for (Index v = 0; v < table[i][position].rows(); ++v) {
      const Point point = table[i][position][v];
      const Index number = numbering.number_of(
          hash_of(point), [&](Index row) { return std::ranges::equal(point, found.points.points[row]); });
      if (number == found.firsts.size()) {
        found.points.append(point, 0);
        found.firsts.emplace_back(i, v);
      }
      ++found.points.weights[number];
      pulse();
    }
  }
  return found;
}

std::string name_of(const Vertex_measures& model, const Graph& graph, Index vertex) {
  if (model.labels.empty()) return name_of_degree_class(degree_class(graph.neighbours(vertex).size()));
  return std::string(field_of(graph.labels()[vertex], model.field));
}

// Such as "C | 1 hop: 2 x C; N | 2 hops: O".
std::string neighbourhood_of(const Vertex_measures& model, const Graph& graph, Index vertex, std::size_t hops) {
  constexpr std::size_t max_steps = 2000;
  std::string text = name_of(model, graph, vertex);
  std::unordered_set<Index> seen{vertex};
  std::vector<Index> layer{vertex};
  for (std::size_t hop = 1; hop <= hops; ++hop) {
    text += concatenate(" | ", hop, hop == 1 ? " hop: " : " hops: ");
    std::size_t steps = 0;
    for (Index u : layer) steps += graph.neighbours(u).size();
    if (steps > max_steps) return concatenate(text, "the ends of ", steps, " edges");
    std::vector<std::string> names;
    for (Index u : std::exchange(layer, {})) {
      for (Index v : graph.neighbours(u)) {
        if (!seen.insert(v).second) continue;
        layer.push_back(v);
        names.push_back(name_of(model, graph, v));
      }
    }
    if (names.empty()) return text + "nothing";
    text += list_with_counts(names);
  }
  return text;
}

// In the user's units, from the last coordinates of a point.
std::string list_of_values(Point point, std::span<const double> means, std::span<const double> scales,
                           bool starts_with_weight) {
  constexpr std::size_t max_values = 8;
  const Point tail = point.last(means.size());
  std::ostringstream text;
  text.precision(3);
  for (std::size_t k = 0; k < std::min(means.size(), max_values); ++k) {
    const double value = means[k] + (scales[k] > 0 ? tail[k] / scales[k] : 0);
    text << (k > 0 ? ", " : "") << (starts_with_weight && k == 0 ? std::exp(value) : value);
  }
  return text.str() + (means.size() > max_values ? ", ..." : "");
}

std::string example_of(const Vertex_measures& model, std::size_t position, const Graph& graph, Index item,
                       Point point) {
  if (is_edge_measure(model, position)) {
    const auto [u, v] = graph.edges()[item];
    return concatenate("edges like ", name_of(model, graph, u), " -- ", name_of(model, graph, v),
                       model.edge_means.size() > 1 ? " | weight and attributes: " : " | weight: ",
                       list_of_values(point, model.edge_means, model.edge_scales, true));
  }
  if (holds_values(model, position)) {
    return concatenate("vertices like ", name_of(model, graph, item),
                       " | attributes: ", list_of_values(point, model.attribute_means, model.attribute_scales, false));
  }
  return "vertices like " + neighbourhood_of(model, graph, item, position <= model.hops ? position : 2);
}

// In many dimensions, points lie farther from their centre than the next centre does, and would count towards none.
void widen_to_points(Codebook& codebook, const Points& points, std::span<const Index> cells) {
  constexpr double usual_argument = 1.5;  // of the contrast, which is 1/2 there
  std::vector<double> distances(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i)
    distances[i] = std::sqrt(squared_distance(points[i], codebook.centers[cells[i]]));
  const double least = quantile_of(std::move(distances), 0.5) / usual_argument;
  for (double& bandwidth : codebook.bandwidths) bandwidth = std::max(bandwidth, least);
}

// For each centre, the heaviest point in its cell, and of those the nearest.
std::vector<Index> commonest_in_cells(const Weighted_points<>& points, const Points& centers,
                                      std::span<const Index> cells) {
  std::vector<Index> best(centers.rows(), no_index);
  const auto merit = [&](Index i) {
    return std::pair(points.weights[i], -squared_distance(points.points[i], centers[cells[i]]));
  };
  for (Index i = 0; i < cells.size(); ++i) {
    if (best[cells[i]] == no_index || merit(i) > merit(best[cells[i]])) best[cells[i]] = i;
  }
  return best;
}

}  // namespace

Vertex_cells fit_cells(const Vertex_measures& model, const Graph_batch& graphs, const Matrix<Points>& table,
                       std::size_t position, const Atol_options& options, const Execution& execution) {
  Job job(execution);
  auto [points, firsts] = distinct_vertices(table, position, job);
  // With its full weight, each common neighbourhood would take a centre, and leave few for the rare ones.
  for (double& weight : points.weights) weight = std::sqrt(weight);
  Vertex_cells cells{Atol(options).fit(std::vector<Measure>{points}, execution).codebooks().front(), {}};
  const Points& centers = cells.codebook.centers;
  const auto nearest = points.size() > 0 ? nearest_centers(centers, points.points) : std::vector<Index>();
  if (holds_values(model, position) && points.size() > 0) widen_to_points(cells.codebook, points.points, nearest);
  for (Index row : commonest_in_cells(points, centers, nearest)) {
    job.poll();
    cells.examples.push_back(row == no_index ? ""
                                             : example_of(model, position, graphs[firsts[row].first],
                                                          firsts[row].second, points.points[row]));
  }
  cells.examples.resize(cells.codebook.columns);
  return cells;
}

}  // namespace Gudhi::ext

// SPINE's phases as the paper states them: ordered lists, and everything computed afresh at every step.
#pragma once

#include <map>
#include <tuple>

#include "mapper/src/spine/model/matching.h"

namespace Gudhi::ext::naive {

struct Graph {
  bool operator==(const Graph&) const = default;

  Points vertices;
  std::vector<Edge> edges;
};
using Graphs = std::vector<Graph>;
using Rows = std::vector<Index>;

inline Foot carrier(const Graph& graph, Point x) {
  Foot best;
  for (Index v = 0; v < graph.vertices.rows(); ++v) {
    const double distance = squared_distance(x, graph.vertices[v]);
    if (distance < best.squared_distance) best = {distance, {false, v}};
  }
  for (Index e = 0; e < graph.edges.size(); ++e) {
    const Point a = graph.vertices[graph.edges[e][0]], b = graph.vertices[graph.edges[e][1]];
    const double length = squared_distance(a, b);
    const double t =
        length < 1e-12 ? 0 : sum_of(x.size(), [&](std::size_t i) { return (x[i] - a[i]) * (b[i] - a[i]); }) / length;
    const double distance = sum_of(x.size(), [&](std::size_t i) { return square(x[i] - a[i] - t * (b[i] - a[i])); });
    if (t > 0 && t < 1 && distance < best.squared_distance) best = {distance, {true, e}, t};
  }
  return best;
}

inline int nearest_class(const Graphs& graphs, Point x, int except = -1) {
  std::pair best(infinity, -1);
  for (int c = 0; c < std::ssize(graphs); ++c) {
    if (c != except) best = std::min(best, {carrier(graphs[c], x).squared_distance, c});
  }
  return best.second;
}

inline auto risk(const Graphs& graphs, const spine::Training_set& data, const Rows& rows) {
  return std::ranges::count_if(rows,
                               [&](Index row) { return nearest_class(graphs, data.points[row]) != data.labels[row]; });
}

inline std::vector<Index> neighbours(const Graph& graph, Index v) {
  std::vector<Index> found;
  for (const auto [a, b] : graph.edges) {
    if (a == v || b == v) found.push_back(a + b - v);
  }
  std::ranges::sort(found);
  return found;
}

inline void screen(Graphs& graphs, const spine::Training_set& data, const Rows& rows) {
  for (Graph& graph : graphs) {
    std::vector<Edge> order = graph.edges;
    std::ranges::stable_sort(order, std::greater{}, [&](Edge edge) {
      return squared_distance(graph.vertices[edge[0]], graph.vertices[edge[1]]);
    });
    for (const Edge edge : order) {
      const Graph before = graph;
      const auto current = risk(graphs, data, rows);
      std::erase(graph.edges, edge);
      if (risk(graphs, data, rows) >= current) graph = before;
    }
  }
}

// Returns whether it fell back on representation.
inline bool insert(Graphs& graphs, int label, Points_view points, const Rows& validation, const Rows& fitting) {
  Graph& graph = graphs[label];
  Rows wrong;
  std::ranges::copy_if(validation, std::back_inserter(wrong),
                       [&](Index row) { return nearest_class(graphs, points[row]) != label; });
  std::map<std::pair<bool, Index>, std::pair<double, Rows>> groups;  // edges come first
  for (const Index row : wrong.empty() ? fitting : wrong) {
    const Foot foot = carrier(graph, points[row]);
    auto& [score, members] = groups[{!foot.cell.is_edge, foot.cell.index}];
    score += wrong.empty() ? foot.squared_distance : 1;
    members.push_back(row);
  }
  const auto& [cell, group] =
      *std::ranges::max_element(groups, {}, [](const auto& entry) { return entry.second.first; });
  const auto w = static_cast<Index>(graph.vertices.rows());
  Index extended = cell.first ? cell.second : no_index;
  if (!cell.first) {
    const Edge edge = graph.edges[cell.second];
    double at_ends = 0, in_first_half = 0;
    for (const Index row : group.second) {
      const double t = carrier(graph, points[row]).t;
      at_ends += t <= 1e-6 || t >= 1 - 1e-6;
      in_first_half += t < 0.5;
    }
    const auto size = static_cast<double>(group.second.size());
    const Index end = edge[in_first_half > size / 2 ? 0 : 1];
    if (at_ends > 0.7 * size && neighbours(graph, end).size() == 1) {
      extended = end;
    } else {
      std::erase(graph.edges, edge);
      graph.edges.insert(graph.edges.end(), {{edge[0], w}, {edge[1], w}});
    }
  }
  if (extended != no_index) graph.edges.push_back({extended, w});
  graph.vertices.append(mean_of(points, group.second));
  return wrong.empty();
}

// The graph without a vertex, and the vertex's set of candidates: 1, 2 or 3.
inline std::pair<Graph, int> without(Graph graph, Index v) {
  const auto around = neighbours(graph, v);
  const bool bridges = around.size() == 2 && !std::ranges::contains(graph.edges, Edge{around[0], around[1]});
  std::erase_if(graph.edges, [&](Edge edge) { return edge[0] == v || edge[1] == v; });
  if (bridges) graph.edges.push_back({around[0], around[1]});
  for (Edge& edge : graph.edges) edge = {edge[0] - (edge[0] > v), edge[1] - (edge[1] > v)};
  Rows kept = first_indices(graph.vertices.rows());
  std::erase(kept, v);
  graph.vertices = take_rows(graph.vertices.view(), kept);
  return {graph, bridges || around.size() == 1 ? 1 : around.size() <= 2 ? 2 : 3};
}

inline std::size_t prune(Graphs& graphs, std::size_t quota, const spine::Training_set& data, const Rows& rows) {
  std::size_t forced = 0;
  for (Graph& graph : graphs) {
    while (graph.vertices.rows() > quota) {
      const Graph before = graph;
      std::tuple<int, std::ptrdiff_t, Index> best(4, 0, 0);
      for (Index v = 0; v < before.vertices.rows(); ++v) {
        int set = 0;
        std::tie(graph, set) = without(before, v);
        if (set <= std::get<0>(best)) best = std::min(best, {set, risk(graphs, data, rows), v});
      }
      graph = without(before, std::get<2>(best)).first;
      forced += std::get<0>(best) > 1;
    }
  }
  return forced;
}

struct Record {
  std::array<int, 2> labels;  // own and rival
  std::array<Foot, 2> feet;
  std::array<Edge, 2> ends;
};

inline Record record(const Graphs& graphs, Point x, int label) {
  Record result{{label, nearest_class(graphs, x, label)}, {}, {}};
  for (const int side : {0, 1}) {
    const Graph& graph = graphs[result.labels[side]];
    const Cell cell = (result.feet[side] = carrier(graph, x)).cell;
    result.ends[side] = cell.is_edge ? graph.edges[cell.index] : Edge{cell.index, cell.index};
  }
  return result;
}

using Boundary = std::map<std::pair<int, Index>, bool>;

inline void update(Graphs& graphs, Point x, const Record& seen, const Boundary& boundary) {
  const double p = std::sqrt(seen.feet[0].squared_distance), q = std::sqrt(seen.feet[1].squared_distance);
  const double s = 1 / (1 + std::exp(-3 * (p - q) / (p + q)));
  const double delta = 0.05 * 3 * s * (1 - s) * 2 * p * q / square(p + q);
  for (const int side : {0, 1}) {
    Points& vertices = graphs[seen.labels[side]].vertices;
    const auto [a, b] = seen.ends[side];
    const double t = seen.feet[side].t;
    std::vector<double> u(x.begin(), x.end());
    add_scaled(u, t - 1, vertices[a]);
    add_scaled(u, -t, vertices[b]);
    const double step = (side == 0 ? delta : -delta) / std::sqrt(dot(u, u));
    if (boundary.contains({seen.labels[side], a})) add_scaled(vertices[a], step * (1 - t), u);
    if (boundary.contains({seen.labels[side], b})) add_scaled(vertices[b], step * t, u);
  }
}

inline void fit(Graphs& graphs, const spine::Training_set& data, int epochs, Random& random) {
  Boundary next;
  const auto look = [&](Index row) {
    const Record seen = record(graphs, data.points[row], data.labels[row]);
    for (const Index end : seen.ends[1]) next[{seen.labels[1], end}] = true;
    return seen;
  };
  for (Index row = 0; row < data.points.rows(); ++row) look(row);
  for (int epoch = 0; epoch < epochs; ++epoch) {
    const Boundary boundary = std::exchange(next, {});
    const Rows order = random.permutation(data.points.rows());
    for (std::size_t begin = 0; begin < order.size(); begin += 256) {
      std::vector<Record> block;
      for (std::size_t i = begin; i < std::min(order.size(), begin + 256); ++i) block.push_back(look(order[i]));
      for (std::size_t i = 0; i < block.size(); ++i) update(graphs, data.points[order[begin + i]], block[i], boundary);
    }
  }
}

}  // namespace Gudhi::ext::naive

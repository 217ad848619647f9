#include <gudhi_ext/graph.h>

#include <numeric>

#include "common/src/runtime/errors.h"

namespace Gudhi::ext {
namespace {

void require_size(std::size_t vertices, std::size_t edges) {
  require(vertices <= Graph::max_vertices, "the graph has ", vertices, " vertices, past the limit of ",
          Graph::max_vertices);
  require(edges <= Graph::max_edges, "the graph has ", edges, " edges, past the limit of ", Graph::max_edges);
}

void require_weight(double weight, std::size_t u, std::size_t v) {
  require(std::isfinite(weight), "the edge (", u, ", ", v, ") has a NaN or infinite weight; give it a finite one");
  require(weight >= 0, "the edge (", u, ", ", v, ") has the negative weight ", weight,
          "; take absolute values, or drop such edges");
}

}  // namespace

// Sorts each row, merges repeated entries with combine(kept, repeat, u, v), and drops those of weight 0.
template <class Combine>
void Graph::tidy_rows(const Combine& combine) {
  std::vector<std::pair<Index, double>> row;
  Index kept = 0;
  for (Index u = 0; u < num_vertices(); ++u) {
    const Index begin = std::exchange(starts_[u], kept), end = starts_[u + 1];
    const std::span targets(neighbours_.data() + begin, end - begin);
    if (!is_weighted()) {
      if (!std::ranges::is_sorted(targets)) std::ranges::sort(targets);
      for (Index v : targets) {
        if (kept == starts_[u] || neighbours_[kept - 1] != v) neighbours_[kept++] = v;
      }
      continue;
    }
    const auto is_proper = [](double weight) { return weight > 0 && weight < infinity; };
    if (kept == begin && std::ranges::adjacent_find(targets, std::greater_equal{}) == targets.end() &&
        std::ranges::all_of(std::span(weights_).subspan(begin, end - begin), is_proper)) {
      kept = end;
      continue;
    }
    row.clear();
    for (Index i = begin; i < end; ++i) row.emplace_back(neighbours_[i], weights_[i]);
    if (!std::ranges::is_sorted(row)) std::ranges::sort(row);
    for (std::size_t i = 0; i < row.size();) {
      auto [v, weight] = row[i];
      for (++i; i < row.size() && row[i].first == v; ++i) weight = combine(weight, row[i].second, u, v);
      require_weight(weight, u, v);
      if (weight == 0) continue;
      neighbours_[kept] = v;
      weights_[kept++] = weight;
    }
  }
  starts_.back() = kept;
  neighbours_.resize(kept);
  if (kept < neighbours_.capacity() / 8 * 7) neighbours_.shrink_to_fit();
  if (is_weighted()) weights_.resize(kept);
  if (std::ranges::all_of(weights_, [](double weight) { return weight == 1; })) weights_ = std::vector<double>();
}

Graph::Graph(std::size_t vertex_count, std::span<const std::array<Index, 2>> edges, std::span<const double> weights) {
  require_size(vertex_count, edges.size());
  require(weights.empty() || weights.size() == edges.size(), "got ", weights.size(), " weights for ", edges.size(),
          " edges");
  starts_.assign(vertex_count + 1, 0);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const auto [u, v] = edges[i];
    require(u < vertex_count && v < vertex_count, "the edge (", u, ", ", v, ") is outside a graph of ", vertex_count,
            " vertices");
    if (u == v) continue;
    if (!weights.empty()) require_weight(weights[i], u, v);
    ++starts_[u + 1];
    ++starts_[v + 1];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  neighbours_.resize(starts_.back());
  weights_.resize(weights.empty() ? 0 : starts_.back());
  std::vector<Index> next = starts_;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const auto [u, v] = edges[i];
    if (u == v) continue;
    if (!weights.empty()) weights_[next[u]] = weights_[next[v]] = weights[i];
    neighbours_[next[u]++] = v;
    neighbours_[next[v]++] = u;
  }
  if (weights.empty()) {
    // The transpose is the same matrix with its rows sorted, at less cost than sorting.
    next = starts_;
    const std::vector<Index> unsorted = neighbours_;
    for (Index u = 0; u < vertex_count; ++u) {
      for (Index i = starts_[u]; i < starts_[u + 1]; ++i) neighbours_[next[unsorted[i]]++] = u;
    }
  }
  tidy_rows([](double kept, double repeat, Index u, Index v) {
    require(kept == repeat, "the edge (", u, ", ", v, ") is listed with the weights ", kept, " and ", repeat);
    return kept;
  });
}

Graph Graph::from_adjacency(std::span<const std::int64_t> row_starts, std::span<const std::int64_t> columns,
                            std::span<const double> values) {
  require(!row_starts.empty() && row_starts.front() == 0 && std::ranges::is_sorted(row_starts) &&
              std::cmp_less_equal(row_starts.back(), columns.size()) && columns.size() == values.size(),
          "the sparse matrix is malformed: its row starts, columns and values disagree");
  const auto count = std::ssize(row_starts) - 1;
  require_size(count, columns.size() / 2);
  Graph graph;
  graph.starts_.reserve(count + 1);
  graph.neighbours_.reserve(columns.size());
  graph.weights_.reserve(columns.size());
  for (std::int64_t u = 0; u < count; ++u) {
    for (std::int64_t i = row_starts[u]; i < row_starts[u + 1]; ++i) {
      require(columns[i] >= 0 && columns[i] < count, "the sparse matrix has an entry in column ", columns[i], " of ",
              count);
      if (columns[i] == u) continue;
      if (std::isnan(values[i])) require_weight(values[i], u, columns[i]);
      graph.neighbours_.push_back(static_cast<Index>(columns[i]));
      graph.weights_.push_back(values[i]);
    }
    graph.starts_.push_back(static_cast<Index>(graph.neighbours_.size()));
  }
  graph.tidy_rows([](double kept, double repeat, Index, Index) { return kept + repeat; });
  graph.symmetrise();
  return graph;
}

Graph Graph::from_adjacency(Matrix_view<double> matrix) {
  require(matrix.rows() == matrix.cols(), "an adjacency matrix must be square; got the shape (", matrix.rows(), ", ",
          matrix.cols(), ")");
  const std::size_t entries = matrix.values().size() - std::ranges::count(matrix.values(), 0.0);
  require_size(matrix.rows(), entries / 2);
  Graph graph;
  graph.neighbours_.resize(entries + 1);
  graph.weights_.resize(entries + 1);
  Index count = 0;
  for (Index u = 0; u < matrix.rows(); ++u) {
    for (Index v = 0; v < matrix.cols(); ++v) {
      graph.neighbours_[count] = v;
      graph.weights_[count] = matrix[u][v];
      count += (matrix[u][v] != 0) & (u != v);
    }
    graph.starts_.push_back(count);
  }
  graph.tidy_rows([](double kept, double, Index, Index) { return kept; });
  graph.symmetrise();
  return graph;
}

// Mirrored entries may differ by round-off, as those of a computed similarity matrix do; anything more is an error.
void Graph::symmetrise() {
  const auto reject_entry = [](Index u, Index v) {
    reject("the adjacency matrix is not symmetric at (", u, ", ", v,
           "): it is one triangle, or a directed graph; pass the maximum of it and its transpose");
  };
  std::vector<Index> next = starts_;
  for (Index u = 0; u < num_vertices(); ++u) {
    for (Index i = next[u]; i < starts_[u + 1]; ++i) {
      const Index v = neighbours_[i], mirror = next[v]++;
      if (v < u || mirror == starts_[v + 1] || neighbours_[mirror] > u) reject_entry(u, v);
      if (neighbours_[mirror] < u) reject_entry(v, neighbours_[mirror]);
      if (!is_weighted()) continue;
      if (std::abs(weights_[i] - weights_[mirror]) > 1e-6 * weights_[i]) reject_entry(u, v);
      weights_[i] = weights_[mirror] = std::midpoint(weights_[i], weights_[mirror]);
    }
  }
}

void Graph::set_labels(std::vector<std::string> labels) {
  require(labels.empty() || labels.size() == num_vertices(), "got ", labels.size(), " labels for ", num_vertices(),
          " vertices");
  labels_ = std::move(labels);
}

void Graph::set_attributes(Points attributes) {
  require(attributes.cols() == 0 || attributes.rows() == num_vertices(), "got ", attributes.rows(),
          " rows of attributes for ", num_vertices(), " vertices");
  attributes_ = std::move(attributes);
}

}  // namespace Gudhi::ext

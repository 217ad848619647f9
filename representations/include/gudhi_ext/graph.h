#pragma once

#include <gudhi_ext/matrix.h>

#include <array>
#include <memory>
#include <string>

namespace Gudhi::ext {

/// A simple undirected graph on the vertices 0 to n - 1, with optional edge weights, and labels and attributes on its
/// vertices and edges.
class Graph {
 public:
  static constexpr std::size_t max_vertices = 100'000'000;  ///< Larger graphs are refused.
  static constexpr std::size_t max_edges = 1'000'000'000;   ///< Larger graphs are refused.

  Graph() = default;

  /// From an edge list, with one weight an edge or none. An edge may be listed any number of times, either way round,
  /// with the same weight. Self-loops and edges of weight 0 are ignored.
  Graph(std::size_t vertex_count, std::span<const std::array<Index, 2>> edges, std::span<const double> weights = {});

  /// From a symmetric adjacency matrix in compressed sparse rows. Repeated entries add up, and the diagonal is ignored.
  static Graph from_adjacency(std::span<const std::int64_t> row_starts, std::span<const std::int64_t> columns,
                              std::span<const double> values);
  /// The same from a dense matrix.
  static Graph from_adjacency(Matrix_view<double> matrix);

  std::size_t num_vertices() const { return starts_.size() - 1; }
  std::size_t num_edges() const { return neighbours_.size() / 2; }
  bool is_weighted() const { return !weights_.empty(); }

  /// In increasing order.
  std::span<const Index> neighbours(Index vertex) const {
    return {neighbours_.data() + starts_[vertex], starts_[vertex + 1] - starts_[vertex]};
  }
  /// The weight of the edge to the vertex's i-th neighbour.
  double weight(Index vertex, std::size_t i) const { return is_weighted() ? weights_[starts_[vertex] + i] : 1; }
  /// Gives every edge the weight 1.
  void drop_weights() { weights_ = {}; }

  /// Each edge once, with its lower end first, sorted. An edge's number is its place here.
  std::vector<std::array<Index, 2>> edges() const;

  /// One category a vertex, such as its chemical element; or none. Commas divide a label into fields.
  const std::vector<std::string>& labels() const { return labels_; }
  /// One row of numbers a vertex; or no columns.
  const Points& attributes() const { return attributes_; }
  void set_labels(std::vector<std::string> labels);
  void set_attributes(Points attributes);

  /// One category an edge, in the order of `edges()`; or none.
  const std::vector<std::string>& edge_labels() const { return edge_labels_; }
  /// One row of numbers an edge, in the order of `edges()`; or no columns.
  const Points& edge_attributes() const { return edge_attributes_; }
  /// Takes a label for each item of a list that holds every edge, as the constructor's does. An edge that is listed
  /// with several labels gets them all, joined by "+". Pairs that are no edges, such as self-loops, are ignored.
  void set_edge_labels(std::span<const std::array<Index, 2>> listed, std::span<const std::string> labels);
  /// Likewise. An edge that is listed with several rows gets their mean.
  void set_edge_attributes(std::span<const std::array<Index, 2>> listed, Points_view attributes);

 private:
  template <class Combine>
  void tidy_rows(const Combine& combine);
  void symmetrise();

  std::vector<Index> starts_{0};
  std::vector<Index> neighbours_;
  std::vector<double> weights_;
  std::vector<std::string> labels_;
  Points attributes_;
  std::vector<std::string> edge_labels_;
  Points edge_attributes_;
};

/// The label that stands for one or several numbers, wherever they come from: "6" for 6.0, and "6,0.5" for two.
std::string spell_label(std::span<const double> numbers);

/// A view of many graphs, whether they lie in one vector or are scattered.
class Graph_batch {
 public:
  Graph_batch(std::span<const Graph> graphs) {
    for (const Graph& graph : graphs) graphs_.push_back(&graph);
  }
  Graph_batch(const std::vector<Graph>& graphs) : Graph_batch(std::span(graphs)) {}
  /// Keeps temporary graphs, which a view would outlive.
  Graph_batch(std::vector<Graph>&& graphs)
      : kept_(std::make_shared<const std::vector<Graph>>(std::move(graphs))), graphs_(Graph_batch(*kept_).graphs_) {}
  Graph_batch(std::vector<const Graph*> graphs) : graphs_(std::move(graphs)) {}

  std::size_t size() const { return graphs_.size(); }
  const Graph& operator[](std::size_t i) const { return *graphs_[i]; }

 private:
  std::shared_ptr<const std::vector<Graph>> kept_;
  std::vector<const Graph*> graphs_;
};

}  // namespace Gudhi::ext

#pragma once

#include <map>

#include "common/src/neighbours/neighbour_graph.h"

namespace Gudhi::ext {

struct Graph_clusters {
  std::vector<int> labels;  // from 0, in the order of the clusters' lowest points
  // A point of each of two clusters that a short detour joins, though too few walks take it to make them one.
  std::vector<std::array<Index, 2>> contacts;
};

// Clusters subsets of a cloud by its neighbour graph, so that the scale comes from the whole cloud.
//
// A subset's clusters are its connected pieces. But a thin subset falls apart by chance, so a piece joins another if
// short random walks that leave it often come back there. A sliver joins wherever most of them do.
class Graph_clusterer {
 public:
  explicit Graph_clusterer(const Neighbour_graph& graph)
      : graph_(graph), piece_of_(graph.size(), no_index), masses_(graph.size()) {}

  // The points may repeat.
  Graph_clusters operator()(std::span<const Index> points, Job& job);

 private:
  bool is_sliver(std::span<const Index> piece) const { return piece.size() < graph_.reach(); }
  std::vector<std::vector<Index>> find_pieces(std::span<const Index> points, Job& job);
  std::map<Index, double> walk_out(std::span<const std::vector<Index>> pieces, Index piece);

  const Neighbour_graph& graph_;
  std::vector<Index> piece_of_;  // for the points of the subset
  std::vector<double> masses_;   // of the walks under way
};

}  // namespace Gudhi::ext

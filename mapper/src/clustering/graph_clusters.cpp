#include "mapper/src/clustering/graph_clusters.h"

#include "common/src/containers/disjoint_sets.h"

namespace Gudhi::ext {

namespace {

// A piece joins another if this share of the walks that come back do so elsewhere.
constexpr double min_share_elsewhere = 0.1;
// A longer walk would go round a real hole. A sliver gets one more step, since it seldom is a cluster of its own.
constexpr std::size_t walk_steps = 4;
// In many dimensions a few steps reach the whole graph, so only the likeliest walks go on, along some of a hub's edges.
constexpr std::size_t min_front = 256, front_per_point = 2, max_edges_taken = 32;

bool is_larger(std::span<const std::vector<Index>> pieces, Index a, Index b) {
  return std::pair(pieces[a].size(), b) > std::pair(pieces[b].size(), a);
}

}  // namespace

// In the order of their lowest points.
std::vector<std::vector<Index>> Graph_clusterer::find_pieces(std::span<const Index> points, Job& job) {
  constexpr Index unvisited = no_index - 1;
  std::vector<Index> seeds(points.begin(), points.end());
  std::ranges::sort(seeds);
  for (Index point : seeds) piece_of_[point] = unvisited;
  Pulse pulse(job);
  std::vector<std::vector<Index>> pieces;
  for (Index seed : seeds) {
    if (piece_of_[seed] != unvisited) continue;
    piece_of_[seed] = static_cast<Index>(pieces.size());
    std::vector<Index>& piece = pieces.emplace_back(1, seed);
    for (std::size_t next = 0; next < piece.size(); ++next) {
      pulse();
      for (Index other : graph_.neighbours(piece[next])) {
        if (piece_of_[other] != unvisited) continue;
        piece_of_[other] = piece_of_[seed];
        piece.push_back(other);
      }
    }
  }
  return pieces;
}

// A random walk starts at each point of the piece. Of those that leave the subset and soon meet it again, this is the
// expected number that end in each piece.
std::map<Index, double> Graph_clusterer::walk_out(std::span<const std::vector<Index>> pieces, Index piece) {
  const std::size_t size = pieces[piece].size(), steps = walk_steps + (is_sliver(pieces[piece]) ? 1 : 0);
  std::map<Index, double> returns;
  std::vector<std::pair<double, Index>> front;
  for (Index point : pieces[piece]) front.emplace_back(1, point);
  std::vector<Index> next;
  double to_larger = 0;  // once this is enough, the rest of the walks can change nothing
  for (std::size_t step = 0;; ++step) {
    const bool is_last = step + 1 == steps;
    for (const auto& [mass, point] : front) {
      const auto neighbours = graph_.neighbours(point);
      const std::size_t taken = std::min(neighbours.size(), max_edges_taken);
      const double share = mass / static_cast<double>(taken);
      for (std::size_t i = 0; i < taken; ++i) {
        const Index other = neighbours[taken == neighbours.size() ? i : i * neighbours.size() / taken];
        if (piece_of_[other] == no_index) {
          if (is_last) continue;
          if (masses_[other] == 0) next.push_back(other);
          masses_[other] += share;
        } else if (step > 0) {
          returns[piece_of_[other]] += share;
          to_larger += is_larger(pieces, piece_of_[other], piece) ? share : 0;
        }
      }
    }
    front.clear();
    for (Index point : next) front.emplace_back(std::exchange(masses_[point], 0), point);
    next.clear();
    if (is_last || to_larger > min_share_elsewhere * static_cast<double>(size)) return returns;
    const std::size_t kept = std::min(front.size(), min_front + front_per_point * size);
    std::ranges::nth_element(front, front.begin() + static_cast<std::ptrdiff_t>(kept), std::greater{});
    front.resize(kept);
    std::ranges::sort(front, std::greater{});  // so that the sums have one order under any standard library
  }
}

Graph_clusters Graph_clusterer::operator()(std::span<const Index> points, Job& job) {
  const std::vector<std::vector<Index>> pieces = find_pieces(points, job);
  const Index largest = std::ranges::min(first_indices(pieces.size()), std::bind_front(is_larger, std::span(pieces)));

  Graph_clusters clusters;
  Disjoint_sets joined(pieces.size());
  for (Index piece = 0; piece < pieces.size(); ++piece) {
    if (piece == largest) continue;
    job.poll();
    double all = 0, elsewhere = 0, to_host = 0;
    Index host = piece;  // the larger piece where most walks end
    for (const auto [other, walks] : walk_out(pieces, piece)) {
      all += walks;
      if (other == piece) continue;
      elsewhere += walks;
      clusters.contacts.push_back({pieces[piece].front(), pieces[other].front()});
      if (!is_larger(pieces, other, piece) || walks <= to_host) continue;
      to_host = walks;
      host = other;
    }
    if (is_sliver(pieces[piece]) || elsewhere > min_share_elsewhere * all) joined.unite(piece, host);
  }

  std::vector<int> label_of(pieces.size(), -1);
  int count = 0;
  for (Index piece = 0; piece < pieces.size(); ++piece) {
    if (label_of[joined.find(piece)] < 0) label_of[joined.find(piece)] = count++;
    label_of[piece] = label_of[joined.find(piece)];
  }
  for (Index point : points) clusters.labels.push_back(label_of[piece_of_[point]]);
  std::erase_if(clusters.contacts,
                [&](auto ends) { return label_of[piece_of_[ends[0]]] == label_of[piece_of_[ends[1]]]; });
  for (Index point : points) piece_of_[point] = no_index;
  return clusters;
}

}  // namespace Gudhi::ext

#pragma once

#include <gudhi_ext/matrix.h>

#include <array>

#include "common/src/runtime/job.h"

namespace Gudhi::ext {

struct Rank_pair {
  Index low, high;
};

// A graph whose vertices are numbered by increasing value, so that ties are broken once and for all.
struct Ranked_graph {
  std::vector<Index> ranks;      // each vertex's number before any shrinking
  std::vector<Rank_pair> edges;  // sorted by their high end; parallel edges are allowed
};

// Persistence pairs, as vertex numbers from before any shrinking.
struct Ranked_pairs {
  std::vector<Rank_pair> ord0, rel1, ext0, ext1;
};

// Adds the branches and components, given edges that are sorted by their high end. Shortcuts may be left out.
void pair_branches(std::size_t vertices, std::vector<Rank_pair> edges, Ranked_pairs& pairs);

// Moves to `cycles` the edges that have a monotone path beside them. In a large graph it finds only parallel edges.
void remove_shortcuts(Ranked_graph& graph, std::vector<Rank_pair>& cycles);

// Takes out of a graph without shortcuts what has no say in its cycles, and the cycles that then split off.
// What remains has exactly the other Ext1 pairs, and no parallel edges.
void shrink(Ranked_graph& graph, std::vector<Rank_pair>& cycles, Job& job);

// Adds the pairs that GUDHI finds. Its time grows as the square of the number of cycles.
void pair_by_cohomology(const Ranked_graph& graph, Ranked_pairs& pairs, Job& job);

// Adds the same Ext1 pairs, in near-linear time.
void pair_by_spanning_forest(const Ranked_graph& graph, std::vector<Rank_pair>& cycles, Job& job);

// A stable counting sort, for keys below `bound`.
template <class Key>
void sort_pairs(std::vector<Rank_pair>& pairs, std::size_t bound, const Key& key) {
  std::vector<Index> next(bound + 1);
  for (const Rank_pair& pair : pairs) ++next[key(pair) + 1];
  for (std::size_t i = 1; i < bound; ++i) next[i] += next[i - 1];
  std::vector<Rank_pair> sorted(pairs.size());
  for (const Rank_pair& pair : pairs) sorted[next[key(pair)]++] = pair;
  pairs.swap(sorted);
}

}  // namespace Gudhi::ext

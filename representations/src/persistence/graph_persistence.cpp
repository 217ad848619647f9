#include "representations/src/persistence/graph_persistence.h"

#include <ranges>

#include "common/src/numeric/product.h"
#include "common/src/runtime/errors.h"
#include "representations/src/graph/batch.h"
#include "representations/src/persistence/ranked_graph.h"

namespace Gudhi::ext {
namespace {

using Sorted_vertices = std::vector<std::pair<double, Index>>;

Sorted_vertices sort_vertices(const Graph& graph, std::span<const double> values) {
  require(values.size() == graph.num_vertices(), "got ", values.size(), " values for ", graph.num_vertices(),
          " vertices");
  Sorted_vertices sorted(values.size());
  for (Index v = 0; v < values.size(); ++v) {
    require(std::isfinite(values[v]), "the value of vertex ", v, " is NaN or infinite");
    sorted[v] = {values[v], v};
  }
  std::sort(sorted.begin(), sorted.end());
  return sorted;
}

// Sorted by their high end.
std::vector<Rank_pair> ranked_edges(const Graph& graph, const Sorted_vertices& sorted, std::span<const Index> rank_of) {
  constexpr Index lookahead = 16;  // in a large graph, each vertex would wait on memory
  std::vector<Rank_pair> edges(graph.num_edges() + 1);
  Rank_pair* next = edges.data();
  for (Index rank = 0; rank < sorted.size(); ++rank) {
    if (rank + lookahead < sorted.size()) __builtin_prefetch(graph.neighbours(sorted[rank + lookahead].second).data());
    for (Index neighbour : graph.neighbours(sorted[rank].second)) {
      *next = {rank_of[neighbour], rank};
      next += rank_of[neighbour] < rank;
    }
  }
  edges.pop_back();
  return edges;
}

// Takes the core's edges out of the list.
Ranked_graph split_off_core(std::vector<Rank_pair>& edges, const Sorted_vertices& sorted, const Rings& rings) {
  Ranked_graph core;
  core.ranks.reserve(sorted.size());
  std::vector<Index> numbers(sorted.size(), no_index);
  for (Index rank = 0; rank < sorted.size(); ++rank) {
    if (!rings.is_in_core(sorted[rank].second)) continue;
    numbers[rank] = static_cast<Index>(core.ranks.size());
    core.ranks.push_back(rank);
  }
  core.edges.resize(edges.size());
  std::size_t inner = 0, outer = 0;
  for (const Rank_pair edge : edges) {
    const bool is_inner = (numbers[edge.low] != no_index) & (numbers[edge.high] != no_index);
    core.edges[inner] = {numbers[edge.low], numbers[edge.high]};
    edges[outer] = edge;
    inner += is_inner;
    outer += !is_inner;
  }
  core.edges.resize(inner);
  edges.resize(outer);
  return core;
}

std::vector<Rank_pair> rejoined(std::span<const Rank_pair> outer, const Ranked_graph& core) {
  const auto in_ranks = [&](Rank_pair edge) { return Rank_pair{core.ranks[edge.low], core.ranks[edge.high]}; };
  std::vector<Rank_pair> edges(outer.size() + core.edges.size());
  std::ranges::merge(outer, core.edges | std::views::transform(in_ranks), edges.begin(), {}, &Rank_pair::high,
                     &Rank_pair::high);
  return edges;
}

void pair_core(Ranked_graph& core, std::vector<Rank_pair>& cycles, Job& job) {
  // GUDHI keeps every open cycle in its annotations. Past so many, that is most of its time.
  constexpr std::size_t max_cohomology_cycles = 16;
  const auto has_at_most = [&](std::size_t count) { return core.edges.size() < core.ranks.size() + count; };
  if (has_at_most(4 * max_cohomology_cycles)) shrink(core, cycles, job);
  if (!has_at_most(max_cohomology_cycles)) return pair_by_spanning_forest(core, cycles, job);
  Ranked_pairs pairs;
  pair_by_cohomology(core, pairs, job);
  cycles.insert(cycles.end(), pairs.ext1.begin(), pairs.ext1.end());
}

Ranked_pairs pair_ranks(const Graph& graph, const Rings& rings, const Sorted_vertices& sorted, Job& job) {
  std::vector<Index> rank_of(sorted.size());
  for (Index rank = 0; rank < sorted.size(); ++rank) rank_of[sorted[rank].second] = rank;
  Ranked_pairs pairs;
  pairs.ext1.resize(rings.size());
  for (std::size_t ring = 0; ring < rings.size(); ++ring) {
    const auto [low, high] =
        std::ranges::minmax(rings[ring] | std::views::transform([&](Index v) { return rank_of[v]; }));
    pairs.ext1[ring] = {low, high};
  }
  std::vector<Rank_pair> edges = ranked_edges(graph, sorted, rank_of);
  if (rings.has_core()) {
    Ranked_graph core = split_off_core(edges, sorted, rings);
    remove_shortcuts(core, pairs.ext1);
    edges = rejoined(edges, core);
    pair_core(core, pairs.ext1, job);
  }
  pair_branches(sorted.size(), std::move(edges), pairs);
  return pairs;
}

// The pairs in the diagram's order, with each rank turned into read(sorted[rank]).
template <class T, class Read>
Extended_parts<T> find_pairs(const Graph& graph, const Rings& rings, std::span<const double> values, Job& job,
                             const Read& read) {
  const Sorted_vertices sorted = sort_vertices(graph, values);
  Ranked_pairs pairs = pair_ranks(graph, rings, sorted, job);

  std::vector<Index> level(sorted.size());
  for (Index rank = 1; rank < sorted.size(); ++rank) {
    level[rank] = level[rank - 1] + (sorted[rank].first != sorted[rank - 1].first);
  }
  const auto write = [&](std::vector<Rank_pair>& part, bool keeps_flat) {
    if (!keeps_flat) std::erase_if(part, [&](Rank_pair pair) { return level[pair.low] == level[pair.high]; });
    if (part.size() < 32) {
      std::ranges::sort(part, {}, [&](Rank_pair pair) { return std::uint64_t{level[pair.low]} << 32 | pair.high; });
    } else {
      sort_pairs(part, level.size(), [](Rank_pair pair) { return pair.high; });
      sort_pairs(part, level.size(), [&](Rank_pair pair) { return level[pair.low]; });
    }
    Matrix<T> rows(part.size(), 2);
    T* out = rows.data();
    for (const auto [low, high] : part) {
      *out++ = read(sorted[low]);
      *out++ = read(sorted[high]);
    }
    return rows;
  };
  return {write(pairs.ord0, false), write(pairs.rel1, false), write(pairs.ext0, true), write(pairs.ext1, true)};
}

}  // namespace

Extended_diagram diagram_of(const Graph& graph, const Rings& rings, std::span<const double> values, Job& job) {
  return find_pairs<double>(graph, rings, values, job, [](const auto& vertex) { return vertex.first; });
}

Extended_diagram extended_persistence(const Graph& graph, std::span<const double> values, const Execution& execution) {
  Job job(execution);
  return diagram_of(graph, Rings(graph), values, job);
}

Matrix<Points> extended_persistence(const Graph_batch& graphs, std::span<const Points> values,
                                    const Execution& execution) {
  require(values.size() == graphs.size(), "got values for ", values.size(), " of ", graphs.size(), " graphs");
  const std::size_t functions = values.empty() ? 0 : values.front().cols();
  Job job(execution);
  Matrix<Points> diagrams(graphs.size(), 4 * functions);
  for_each_graph(graphs, job, "persistence", [&](std::size_t i) {
    require(values[i].cols() == functions, "it has ", values[i].cols(), " functions, expected ", functions);
    const Matrix<double> by_function = transposed(values[i].view());
    const Rings rings(graphs[i]);
    auto out = diagrams[i].begin();
    for (std::size_t function = 0; function < functions; ++function) {
      Extended_diagram diagram = diagram_of(graphs[i], rings, by_function[function], job);
      for (Points* part : diagram.parts()) *out++ = std::move(*part);
    }
  });
  return diagrams;
}

Extended_pairs extended_persistence_pairs(const Graph& graph, std::span<const double> values,
                                          const Execution& execution) {
  Job job(execution);
  return find_pairs<Index>(graph, Rings(graph), values, job, [](const auto& vertex) { return vertex.second; });
}

}  // namespace Gudhi::ext

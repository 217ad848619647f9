#include "representations/src/persistence/graph_persistence.h"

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

Ranked_graph rank_graph(const Graph& graph, const Sorted_vertices& sorted) {
  Ranked_graph ranked{std::vector<Index>(sorted.size()), std::vector<Rank_pair>(graph.num_edges() + 1)};
  std::vector<Index> rank_of(sorted.size());
  for (Index rank = 0; rank < sorted.size(); ++rank) rank_of[sorted[rank].second] = ranked.ranks[rank] = rank;
  Rank_pair* next = ranked.edges.data();
  for (Index rank = 0; rank < sorted.size(); ++rank) {
    for (Index neighbour : graph.neighbours(sorted[rank].second)) {
      *next = {rank_of[neighbour], rank};
      next += rank_of[neighbour] < rank;
    }
  }
  ranked.edges.pop_back();
  return ranked;
}

// The pairs in the diagram's order, with each rank turned into read(sorted[rank]).
template <class T, class Read>
Extended_parts<T> find_pairs(const Graph& graph, std::span<const double> values, Job& job, const Read& read) {
  const Sorted_vertices sorted = sort_vertices(graph, values);
  Ranked_graph ranked = rank_graph(graph, sorted);
  Ranked_pairs pairs;
  shrink(ranked, pairs, job);
  pair_by_cohomology(ranked, pairs, job);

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

Extended_diagram diagram_of(const Graph& graph, std::span<const double> values, Job& job) {
  return find_pairs<double>(graph, values, job, [](const auto& vertex) { return vertex.first; });
}

Extended_diagram extended_persistence(const Graph& graph, std::span<const double> values, const Execution& execution) {
  Job job(execution);
  return diagram_of(graph, values, job);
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
    auto out = diagrams[i].begin();
    for (std::size_t function = 0; function < functions; ++function) {
      Extended_diagram diagram = diagram_of(graphs[i], by_function[function], job);
      for (Points* part : diagram.parts()) *out++ = std::move(*part);
    }
  });
  return diagrams;
}

Extended_pairs extended_persistence_pairs(const Graph& graph, std::span<const double> values,
                                          const Execution& execution) {
  Job job(execution);
  return find_pairs<Index>(graph, values, job, [](const auto& vertex) { return vertex.second; });
}

}  // namespace Gudhi::ext

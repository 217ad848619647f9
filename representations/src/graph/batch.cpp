#include "representations/src/graph/batch.h"

#include "common/src/runtime/errors.h"

namespace Gudhi::ext {

bool any_is_weighted(const Graph_batch& graphs) {
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    if (graphs[i].is_weighted()) return true;
  }
  return false;
}

Graph_batch keeping_weights_if(bool keep, Graph_batch graphs) {
  if (keep || !any_is_weighted(graphs)) return graphs;
  std::vector<Graph> copies;
  for (std::size_t i = 0; i < graphs.size(); ++i) copies.emplace_back(graphs[i]).drop_weights();
  return {std::move(copies)};
}

void for_each_graph(const Graph_batch& graphs, Job& job, std::string_view stage,
                    const std::function<void(std::size_t)>& work, std::span<const Index> numbers) {
  std::vector<std::size_t> small, large;
  for (std::size_t i = 0; i < graphs.size(); ++i) (graphs[i].num_vertices() < 8000 ? small : large).push_back(i);
  const auto run = [&](std::size_t i) {
    try {
      work(i);
    } catch (const std::invalid_argument& error) {
      reject("graph ", numbers.empty() ? i : numbers[i], ": ", error.what());
    }
    job.advance();
  };
  job.begin(stage, graphs.size());
  job.for_each(small.size(), [&](std::size_t i) { run(small[i]); });
  for (std::size_t i : large) run(i);
}

}  // namespace Gudhi::ext

#include <gudhi_ext/graph.h>

#include "common/src/runtime/errors.h"
#include "representations/src/graph/edges.h"

namespace Gudhi::ext {
namespace {

using Ends = std::array<Index, 2>;

// Calls visit(edge, items) for each edge of the graph, with its places in the list.
template <class Visit>
void for_each_listed_edge(const Graph& graph, std::span<const Ends> listed, const Visit& visit) {
  const auto ends_of = [&](Index item) { return Ends{std::ranges::min(listed[item]), std::ranges::max(listed[item])}; };
  auto order = first_indices(listed.size());
  std::ranges::stable_sort(order, {}, ends_of);
  std::size_t number = 0;
  for (const Ends& edge : graph.edges()) {
    const auto items = std::ranges::equal_range(order, edge, {}, ends_of);
    require(!items.empty(), "the edge (", edge[0], ", ", edge[1], ") is not listed, so it would have no data");
    visit(number++, items);
  }
}

}  // namespace

std::vector<Ends> Graph::edges() const {
  std::vector<Ends> edges;
  edges.reserve(num_edges());
  for_each_edge(*this, [&](const Graph_edge& edge) { edges.push_back({edge.u, edge.v}); });
  return edges;
}

void Graph::set_edge_labels(std::span<const Ends> listed, std::span<const std::string> labels) {
  require(labels.size() == listed.size(), "got ", labels.size(), " edge labels for ", listed.size(), " edges");
  std::vector<std::string> joined(num_edges());
  std::vector<std::string_view> own;
  for_each_listed_edge(*this, listed, [&](std::size_t edge, const auto& items) {
    own.clear();
    for (Index item : items) own.emplace_back(labels[item]);
    std::ranges::sort(own);
    joined[edge] = own.front();
    for (std::size_t i = 1; i < own.size(); ++i) {
      if (own[i] != own[i - 1]) joined[edge].append("+").append(own[i]);
    }
  });
  edge_labels_ = std::move(joined);
}

void Graph::set_edge_attributes(std::span<const Ends> listed, Points_view attributes) {
  require(attributes.rows() == listed.size(), "got ", attributes.rows(), " rows of edge attributes for ", listed.size(),
          " edges");
  Points means(0, attributes.cols());
  for_each_listed_edge(*this, listed,
                       [&](std::size_t, const auto& items) { means.append(mean_of(attributes, items)); });
  edge_attributes_ = std::move(means);
}

}  // namespace Gudhi::ext

#include "representations/src/graph_features/patterns.h"

#include "representations/src/graph/edges.h"
#include "representations/src/graph_features/vertex_features.h"

namespace Gudhi::ext {
namespace {

// Stored models hold keys, so this must never change. It is SplitMix64's finaliser.
std::uint64_t mix(std::uint64_t key, std::uint64_t more) {
  key = key * 0x9E3779B97F4A7C15 + more + 1;
  key = (key ^ (key >> 30)) * 0xBF58476D1CE4E5B9;
  key = (key ^ (key >> 27)) * 0x94D049BB133111EB;
  return key ^ (key >> 31);
}

void require_same(bool had, bool has, const char* name, const char* parameter) {
  require(has || !had, "it has no ", name, ", though training graphs do");
  require(had || !has, "it has ", name, ", which the training graphs lack; to decline them, fit with ", parameter,
          "=None");
}

}  // namespace

Vocabulary::Vocabulary(std::vector<std::string> labels) : labels_(std::move(labels)) {
  for (Index rank = 0; rank < labels_.size(); ++rank) ranks_.emplace(labels_[rank], rank);
}

std::vector<Vocabulary> Vocabulary::by_field() const {
  const std::size_t count = labels_.empty() ? 1 : count_fields(labels_.front());
  if (count == 1 ||
      std::ranges::any_of(labels_, [&](const std::string& label) { return count_fields(label) != count; }))
    return {};
  std::vector<Label_census> censuses(count);
  for (const std::string& label : labels_) {
    for_each_field(label, [&](std::size_t field, std::string_view value) { censuses[field].add(value); });
  }
  std::vector<Vocabulary> fields(count);
  for (std::size_t field = 0; field < count; ++field) fields[field] = Vocabulary(censuses[field].commonest(no_index));
  return fields;
}

Pattern_reader::Pattern_reader(const Graph_batch& graphs, const Graph_data& use, Job& job) : use_(use) {
  Label_census edge_census;
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    job.poll();
    const Graph& graph = graphs[i];
    if (use.attributes && attributes_ == 0 && graph.num_vertices() > 0) attributes_ = graph.attributes().cols();
    if (use.edge_attributes && edge_attributes_ == 0 && graph.num_edges() > 0)
      edge_attributes_ = graph.edge_attributes().cols();
    if (!use.edge_labels) continue;
    for (const std::string& label : graph.edge_labels()) edge_census.add(label);
  }
  if (use.labels) labels_ = Vocabulary(census_of(graphs, {}, job).commonest(no_index));
  edge_labels_ = Vocabulary(edge_census.commonest(no_index));
  fields_ = labels_.by_field();
  edge_fields_ = edge_labels_.by_field();
}

std::optional<std::size_t> Pattern_reader::main_field() const {
  if (fields_.empty()) return {};
  return std::ranges::max_element(fields_, {}, [](const Vocabulary& values) { return values.labels().size(); }) -
         fields_.begin();
}

void Pattern_reader::require_same_data(const Graph& graph) const {
  if (graph.num_vertices() == 0) return;
  if (use_.labels) require_same(has_labels(), !graph.labels().empty(), "vertex labels", "label");
  if (attributes_ > 0) require_rows(graph.attributes(), attributes_, "attributes a vertex");
  if (use_.attributes) require_same(attributes_ > 0, graph.attributes().cols() > 0, "vertex attributes", "attributes");
  if (graph.num_edges() == 0) return;
  if (use_.edge_labels) require_same(has_edge_labels(), !graph.edge_labels().empty(), "edge labels", "edge_label");
  if (edge_attributes_ > 0) require_rows(graph.edge_attributes(), edge_attributes_, "attributes an edge");
  if (use_.edge_attributes)
    require_same(edge_attributes_ > 0, graph.edge_attributes().cols() > 0, "edge attributes", "edge_attributes");
}

void Pattern_reader::require_known_labels(const Graph_batch& graphs) const {
  const auto check = [&](const char* name, const Vocabulary& whole, std::span<const Vocabulary> fields,
                         auto labels_of) {
    const auto is_known = [&](const std::string& label) {
      if (count_fields(label) != fields.size()) return whole.has(label);
      bool has_known_field = false;
      for_each_field(label, [&](std::size_t field, std::string_view value) {
        has_known_field |= fields[field].has(std::string(value));
      });
      return has_known_field;
    };
    if (!whole.empty()) require_a_known_label(graphs, name, whole.labels().front(), std::mem_fn(labels_of), is_known);
  };
  check("vertex label", labels_, fields_, &Graph::labels);
  check("edge label", edge_labels_, edge_fields_, &Graph::edge_labels);
}

void Pattern_reader::for_each_pattern(const Graph& graph, const std::function<void(const Occurrence&)>& visit) const {
  std::vector<std::uint64_t> ranks(graph.num_vertices()), surroundings(graph.num_vertices());
  for (Index v = 0; v < ranks.size(); ++v) {
    ranks[v] = has_labels() ? labels_.rank_of(graph.labels()[v]) : degree_class(graph.neighbours(v).size());
    visit({Pattern::label, ranks[v], v, v});
    if (fields_.empty()) continue;
    for_each_field(graph.labels()[v], [&](std::size_t field, std::string_view value) {
      if (field >= fields_.size()) return;
      visit({Pattern::field, mix(field, fields_[field].rank_of(std::string(value))), v, v, static_cast<Index>(field)});
    });
  }
  for_each_edge(graph, [&](const Graph_edge& edge) {
    const Index u = edge.u, v = edge.v;
    const std::uint64_t rank = has_edge_labels() ? edge_labels_.rank_of(graph.edge_labels()[edge.number]) : 0;
    if (has_edge_labels()) visit({Pattern::edge_label, rank, u, v, edge.number});
    // Sums do not depend on the order of their terms.
    const std::uint64_t to_u = mix(rank, ranks[u]), to_v = mix(rank, ranks[v]);
    visit({Pattern::edge_type, to_u + to_v, u, v, edge.number});
    surroundings[u] += to_v;
    surroundings[v] += to_u;
  });
  if (!has_labels() && !has_edge_labels()) return;
  for (Index v = 0; v < ranks.size(); ++v) visit({Pattern::neighbourhood, mix(surroundings[v], ranks[v]), v, v});
}

std::string Pattern_reader::name_of_vertex(const Graph& graph, Index vertex) const {
  return has_labels() ? graph.labels()[vertex] : name_of_degree_class(degree_class(graph.neighbours(vertex).size()));
}

std::string Pattern_reader::name_of(const Graph& graph, const Occurrence& occurrence) const {
  const auto [kind, key, u, v, part] = occurrence;
  const auto step = [&](Index edge, Index to) {
    return (has_edge_labels() ? concatenate("-[", graph.edge_labels()[edge], "]- ") : "-- ") +
           name_of_vertex(graph, to);
  };
  switch (kind) {
    case Pattern::label:
      return "vertices " + name_of_vertex(graph, u);
    case Pattern::field:
      return concatenate("vertices with ", field_of(graph.labels()[u], part), " in field ", part + 1);
    case Pattern::edge_label:
      return "edges " + graph.edge_labels()[part];
    case Pattern::edge_type:
      return concatenate("edges ", name_of_vertex(graph, u), ' ', step(part, v));
    case Pattern::neighbourhood:
      break;
  }
  std::vector<std::string> steps;
  for_each_edge(graph, [&](const Graph_edge& edge) {
    if (edge.u == u || edge.v == u) steps.push_back(step(edge.number, edge.u == u ? edge.v : edge.u));
  });
  return concatenate("vertices ", name_of_vertex(graph, u), " with ",
                     steps.empty() ? "no edge" : list_with_counts(steps));
}

Json Pattern_reader::to_json() const {
  return {{"use", {use_.labels, use_.attributes, use_.edge_labels, use_.edge_attributes, use_.weights}},
          {"labels", labels_.labels()},
          {"edge_labels", edge_labels_.labels()},
          {"attributes", attributes_},
          {"edge_attributes", edge_attributes_}};
}

Pattern_reader::Pattern_reader(const Json& body)
    : labels_(list_at(body, "labels").get<std::vector<std::string>>()),
      edge_labels_(list_at(body, "edge_labels").get<std::vector<std::string>>()),
      attributes_(count_from(body.at("attributes"), 1'000'001, "attributes")),
      edge_attributes_(count_from(body.at("edge_attributes"), 1'000'001, "edge_attributes")) {
  const auto [labels, attributes, edge_labels, edge_attributes, weights] =
      list_at(body, "use").get<std::array<bool, 5>>();
  use_ = {labels, attributes, edge_labels, edge_attributes, weights};
  require((labels || !has_labels()) && (edge_labels || !has_edge_labels()), "it holds labels that it declines");
  fields_ = labels_.by_field();
  edge_fields_ = edge_labels_.by_field();
}

std::string list_with_counts(std::vector<std::string> names) {
  constexpr std::size_t max_items = 8;
  std::ranges::sort(names);
  std::string text;
  std::size_t items = 0;
  for (auto name = names.begin(); name != names.end(); ++items) {
    if (items > 0) text += "; ";
    if (items == max_items) return text + "...";
    const auto next = std::upper_bound(name, names.end(), *name);
    text += next - name > 1 ? concatenate(next - name, " x ", *name) : *name;
    name = next;
  }
  return text;
}

}  // namespace Gudhi::ext

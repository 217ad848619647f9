#include "representations/src/graph_features/graph_counts.h"

#include "representations/src/graph/batch.h"
#include "representations/src/graph/edges.h"
#include "representations/src/graph_features/vertex_features.h"

namespace Gudhi::ext {
namespace {

struct Kind {
  const char* name;
  std::size_t max_columns;
  bool has_counts;
  std::size_t max_shares;
};

// In the order of `Pattern`. A share is a count over the number of vertices.
constexpr std::array<Kind, pattern_kinds> kinds{{{"label", 1024, true, 256},
                                                 {"field", 1024, true, 256},
                                                 {"edge label", 256, true, 0},
                                                 {"edge type", 256, false, 256},
                                                 {"neighbourhood", 256, true, 0}}};

constexpr std::size_t mixture_count = 64, sum_count = 48;

constexpr std::array size_names{"vertices", "edges", "total weight of the edges"};

// Labels are varied if they are as diverse as so many equally common ones, and yet fewer than that share of the
// vertices have a neighbourhood that so many graphs have.
constexpr double varied_perplexity = 8, recurring_share = 0.85;
constexpr std::size_t recurring_graphs = 3;

// How often each pattern of one kind occurs.
class Pattern_census {
 public:
  void add(const Graph& graph, const Occurrence& occurrence) {
    const auto [place, is_new] = places_.try_emplace(occurrence.key, entries_.size());
    if (is_new) entries_.push_back({occurrence, &graph});
    Entry& entry = entries_[place->second];
    ++entry.count;
    entry.graphs += static_cast<std::size_t>(std::exchange(entry.last_graph, &graph) != &graph);
  }

  double share_that_recurs() const {
    std::size_t all = 0, recurring = 0;
    for (const Entry& entry : entries_) {
      all += entry.count;
      if (entry.graphs >= recurring_graphs) recurring += entry.count;
    }
    return static_cast<double>(recurring) / static_cast<double>(all);
  }

  // One shared column takes what training did not see, and a quarter of them what does not fit.
  Tally to_tally(std::size_t max_columns, const Pattern_reader& reader, Job& job) && {
    if (entries_.empty()) return {};
    Tally tally{{}, {}, entries_.size() < max_columns ? 1 : max_columns / 4};
    std::ranges::stable_sort(entries_, std::greater{}, &Entry::count);
    for (const Entry& entry : std::span(entries_).first(std::min(entries_.size(), max_columns - tally.shared))) {
      job.poll();
      tally.keys.push_back(entry.first.key);
      tally.names.push_back(reader.name_of(*entry.first_graph, entry.first));
    }
    return tally;
  }

 private:
  struct Entry {
    Occurrence first;
    const Graph* first_graph;
    const Graph* last_graph = nullptr;
    std::size_t count = 0, graphs = 0;
  };

  std::unordered_map<std::uint64_t, std::size_t> places_;
  std::vector<Entry> entries_;
};

}  // namespace

Graph_counts Graph_counts::fit(const Graph_batch& graphs, const Graph_batch& sample, const Graph_atol_options& options,
                               Job& job) {
  Pattern_reader reader(graphs, options.use, job);
  for_each_graph(graphs, job, "checking", [&](std::size_t i) { reader.require_same_data(graphs[i]); });
  std::array<Pattern_census, pattern_kinds> censuses;
  const auto count = [&](const Graph_batch& batch, bool larger_patterns) {
    for (std::size_t i = 0; i < batch.size(); ++i) {
      job.poll();
      reader.for_each_pattern(batch[i], [&](const Occurrence& occurrence) {
        if ((occurrence.kind >= Pattern::edge_type) == larger_patterns)
          censuses[static_cast<std::size_t>(occurrence.kind)].add(batch[i], occurrence);
      });
    }
  };
  count(graphs, false);
  count(sample, true);
  Pattern_census& neighbourhoods = censuses[static_cast<std::size_t>(Pattern::neighbourhood)];
  if (reader.has_labels() && census_of(sample, reader.main_field(), job).perplexity() > varied_perplexity &&
      neighbourhoods.share_that_recurs() < recurring_share) {
    neighbourhoods = {};
  }
  std::array<Tally, pattern_kinds> tallies;
  for (std::size_t kind = 0; kind < pattern_kinds; ++kind)
    tallies[kind] = std::move(censuses[kind]).to_tally(kinds[kind].max_columns, reader, job);
  Graph_counts counts(std::move(reader), std::move(tallies));
  if (!counts.reader_.has_labels() || counts.tally(Pattern::label).keys.size() < 2) return counts;
  Random random(options.seed);
  counts.learn_mixtures(sample, random, job);
  if (!counts.are_labels_varied()) counts.draw_sums(random);
  return counts;
}

void Graph_counts::draw_sums(Random& random) {
  sums_ = Matrix<double>(0, sum_count);
  while (sums_.rows() < tally(Pattern::label).keys.size()) sums_.append(random.centred(sum_count));
  sums_.resize(tally(Pattern::label).size());
}

// Each mixture sets one random half of the graphs against the other, and so follows the ways in which graphs differ. A
// label's difference counts in proportion to its mean share, so that rare labels have their say.
void Graph_counts::learn_mixtures(const Graph_batch& sample, Random& random, Job& job) {
  const std::size_t labels = tally(Pattern::label).size();
  Matrix<double> sums(labels, mixture_count);
  std::vector<double> totals(labels), total_of_signs(mixture_count), signs(mixture_count);
  for (std::size_t i = 0; i < sample.size(); ++i) {
    job.poll();
    for (double& sign : signs) sign = random.uniform() < 0.5 ? -1 : 1;
    add_scaled(total_of_signs, 1, signs);
    const std::vector<double> quantities = quantities_of(sample[i]);
    const auto counts = label_part(quantities);
    for (std::size_t label = 0; label < labels; ++label) {
      if (counts[label] == 0) continue;
      const double share = counts[label] / static_cast<double>(sample[i].num_vertices());
      add_scaled(sums[label], share, signs);
      totals[label] += share;
    }
  }
  mixtures_ = Matrix<double>(labels, mixture_count);
  for (std::size_t label = 0; label < labels; ++label) {
    if (totals[label] == 0) continue;
    add_scaled(mixtures_[label], 1 / totals[label], sums[label]);
    add_scaled(mixtures_[label], -1 / static_cast<double>(sample.size()), total_of_signs);
  }
}

Graph_counts::Graph_counts(Pattern_reader reader, std::array<Tally, pattern_kinds> tallies)
    : reader_(std::move(reader)), tallies_(std::move(tallies)), quantities_(size_names.begin(), size_names.end()) {
  const auto add_outputs = [&](std::size_t first, std::size_t count, bool is_per_vertex, const std::string& source) {
    for (std::size_t i = 0; i < count; ++i) outputs_.push_back({first + i, is_per_vertex, source});
  };
  const auto add_attributes = [&](std::size_t count, const std::string& name) {
    add_outputs(quantities_.size(), count, true, name + " mean");
    for (std::size_t i = 1; i <= count; ++i) quantities_.push_back(concatenate("sum of ", name, ' ', i));
  };
  add_outputs(0, size_names.size(), false, "size");
  add_attributes(reader_.attributes(), "attribute");
  add_attributes(reader_.edge_attributes(), "edge attribute");
  for (std::size_t kind = 0; kind < pattern_kinds; ++kind) {
    const Tally& own = tallies_[kind];
    const std::string name = kinds[kind].name;
    const std::size_t first = first_quantities_[kind] = quantities_.size();
    for (Index column = 0; column < own.keys.size(); ++column) columns_[kind].emplace(own.keys[column], column);
    quantities_.insert(quantities_.end(), own.names.begin(), own.names.end());
    quantities_.insert(quantities_.end(), own.shared,
                       (own.shared == 1 ? "any unseen " : "some rare or unseen kinds of ") + name);
    if (kinds[kind].has_counts) add_outputs(first, own.size(), false, name + " count");
    add_outputs(first, std::min(own.size(), kinds[kind].max_shares), true, name + " share");
  }
}

void Graph_counts::describe(std::vector<Graph_feature>& features) const {
  for (const Output& output : outputs_) {
    const bool goes_on = !features.empty() && features.back().source == output.source;
    features.push_back({output.source, goes_on ? features.back().number + 1 : 1,
                        quantities_[output.quantity] + (output.is_per_vertex ? ", over the number of vertices" : "")});
  }
  const auto labels = first_indices(tally(Pattern::label).keys.size());
  const auto& names = tally(Pattern::label).names;
  const auto describe_weights = [&](const Matrix<double>& weights, const char* source, const char* what) {
    for (std::size_t k = 0; k < weights.cols(); ++k) {
      const auto [least, most] = std::ranges::minmax(labels, {}, [&](Index label) { return weights[label][k]; });
      features.push_back({source, k + 1,
                          concatenate("a weighted ", what, " over the labels, highest on ", names[most],
                                      " and lowest on ", names[least])});
    }
  };
  describe_weights(mixtures_, "label mixture", "mean");
  describe_weights(sums_, "label sum", "sum");
}

// Calls add(u, v, quantity, amount), for an amount that belongs half to each of the two vertices.
template <class Add>
void Graph_counts::for_each_amount(const Graph& graph, const Add& add) const {
  reader_.require_same_data(graph);
  const std::size_t first_attribute = size_names.size(), first_of_edges = first_attribute + reader_.attributes();
  for (Index v = 0; v < graph.num_vertices(); ++v) {
    add(v, v, 0, 1);
    for (std::size_t k = 0; k < reader_.attributes(); ++k) add(v, v, first_attribute + k, graph.attributes()[v][k]);
  }
  for_each_edge(graph, [&](const Graph_edge& edge) {
    add(edge.u, edge.v, 1, 1);
    add(edge.u, edge.v, 2, edge.weight);
    for (std::size_t k = 0; k < reader_.edge_attributes(); ++k)
      add(edge.u, edge.v, first_of_edges + k, graph.edge_attributes()[edge.number][k]);
  });
  reader_.for_each_pattern(graph, [&](const Occurrence& occurrence) {
    const auto kind = static_cast<std::size_t>(occurrence.kind);
    const Tally& own = tallies_[kind];
    if (own.shared == 0) return;
    const auto known = columns_[kind].find(occurrence.key);
    const std::size_t column =
        known != columns_[kind].end() ? known->second : own.keys.size() + occurrence.key % own.shared;
    add(occurrence.u, occurrence.v, first_quantities_[kind] + column, 1);
  });
}

void Graph_counts::to_outputs(std::span<const double> quantities, std::size_t vertices, std::span<double> row) const {
  const auto count = static_cast<double>(std::max<std::size_t>(vertices, 1));
  for (std::size_t i = 0; i < outputs_.size(); ++i)
    row[i] = quantities[outputs_[i].quantity] / (outputs_[i].is_per_vertex ? count : 1);
  const auto counts = label_part(quantities);
  for (std::size_t label = 0; label < mixtures_.rows(); ++label) {
    if (counts[label] == 0) continue;
    add_scaled(row.subspan(outputs_.size(), mixtures_.cols()), counts[label] / count, mixtures_[label]);
    if (sums_.rows() > 0) add_scaled(row.last(sums_.cols()), counts[label], sums_[label]);
  }
}

std::vector<double> Graph_counts::quantities_of(const Graph& graph) const {
  std::vector<double> sums(quantities_.size());
  for_each_amount(graph, [&](Index, Index, std::size_t quantity, double amount) { sums[quantity] += amount; });
  return sums;
}

std::span<const double> Graph_counts::label_part(std::span<const double> quantities) const {
  return quantities.subspan(first_quantities_[static_cast<std::size_t>(Pattern::label)], tally(Pattern::label).size());
}

void Graph_counts::read(const Graph& graph, std::span<double> row) const {
  to_outputs(quantities_of(graph), graph.num_vertices(), row);
}

Matrix<double> Graph_counts::contributions(const Graph& graph) const {
  Matrix<double> amounts(graph.num_vertices(), quantities_.size()), rows(graph.num_vertices(), num_features());
  for_each_amount(graph, [&](Index u, Index v, std::size_t quantity, double amount) {
    amounts[u][quantity] += amount / 2;
    amounts[v][quantity] += amount / 2;
  });
  for (std::size_t v = 0; v < rows.rows(); ++v) to_outputs(amounts[v], rows.rows(), rows[v]);
  return rows;
}

Json Graph_counts::to_json() const {
  Json body = reader_.to_json();
  body["mixtures"] = rows_to_json(mixtures_);
  body["sums"] = rows_to_json(sums_);
  for (std::size_t kind = 0; kind < pattern_kinds; ++kind) {
    body["tallies"][kinds[kind].name] = {
        {"keys", tallies_[kind].keys}, {"names", tallies_[kind].names}, {"shared", tallies_[kind].shared}};
  }
  return body;
}

Graph_counts Graph_counts::from_json(const Json& body) {
  std::array<Tally, pattern_kinds> tallies;
  for (std::size_t kind = 0; kind < pattern_kinds; ++kind) {
    const Json& entry = body.at("tallies").at(kinds[kind].name);
    Tally& tally = tallies[kind];
    for (const Json& key : list_at(entry, "keys"))
      tally.keys.push_back(count_from(key, std::numeric_limits<std::size_t>::max(), "a key"));
    tally.names = list_at(entry, "names").get<std::vector<std::string>>();
    tally.shared = count_from(entry.at("shared"), kinds[kind].max_columns, "shared");
    require(tally.names.size() == tally.keys.size(), "a tally needs a name for each key");
  }
  Graph_counts counts(Pattern_reader(body), std::move(tallies));
  const auto weights_at = [&](const char* key, std::size_t count) {
    if (list_at(body, key).empty()) return Matrix<double>();
    Matrix<double> weights = points_from(body.at(key), count, key);
    const Tally& labels = counts.tally(Pattern::label);
    require(weights.rows() == labels.size() && !labels.keys.empty(), "the ", key, " need a row for each label");
    return weights;
  };
  counts.mixtures_ = weights_at("mixtures", mixture_count);
  counts.sums_ = weights_at("sums", sum_count);
  return counts;
}

}  // namespace Gudhi::ext

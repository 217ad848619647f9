// Exact counts, which keep apart what Atol's cells would merge: rare labels, fields, and the labels of edges.
#pragma once

#include <gudhi_ext/graph_atol.h>

#include "common/src/runtime/job.h"
#include "common/src/runtime/random.h"
#include "common/src/storage/model_json.h"
#include "representations/src/graph_features/patterns.h"

namespace Gudhi::ext {

// The columns of one kind of pattern. The commonest have one each, and the others share a few by their keys.
struct Tally {
  std::vector<std::uint64_t> keys;
  std::vector<std::string> names;
  std::size_t shared = 0;  // none if this kind is not counted

  std::size_t size() const { return keys.size() + shared; }
};

class Graph_counts {
 public:
  // Labels are learnt from all the graphs, and larger patterns from the sample.
  static Graph_counts fit(const Graph_batch& graphs, const Graph_batch& sample, const Graph_atol_options& options,
                          Job& job);

  const Pattern_reader& reader() const { return reader_; }
  // Whether the vertex labels are so varied that neighbourhoods seldom recur, and would make columns of noise.
  bool are_labels_varied() const { return reader_.has_labels() && tally(Pattern::neighbourhood).size() == 0; }

  std::size_t num_features() const { return outputs_.size() + mixtures_.cols() + sums_.cols(); }
  void describe(std::vector<Graph_feature>& features) const;

  // `row` must hold zeros.
  void read(const Graph& graph, std::span<double> row) const;
  // A row per vertex.
  Matrix<double> contributions(const Graph& graph) const;

  Json to_json() const;
  static Graph_counts from_json(const Json& body);

 private:
  // A feature is a quantity's sum over the graph, or that over the number of vertices.
  struct Output {
    std::size_t quantity;
    bool is_per_vertex;
    std::string source;
  };

  Graph_counts(Pattern_reader reader, std::array<Tally, pattern_kinds> tallies);
  const Tally& tally(Pattern kind) const { return tallies_[static_cast<std::size_t>(kind)]; }
  template <class Add>
  void for_each_amount(const Graph& graph, const Add& add) const;
  std::vector<double> quantities_of(const Graph& graph) const;
  std::span<const double> label_part(std::span<const double> quantities) const;
  void draw_sums(Random& random);
  void learn_mixtures(const Graph_batch& sample, Random& random, Job& job);
  void to_outputs(std::span<const double> quantities, std::size_t vertices, std::span<double> row) const;

  Pattern_reader reader_;
  std::array<Tally, pattern_kinds> tallies_;
  // The quantities are the sizes, the attributes, and each tally's columns.
  std::vector<std::string> quantities_;
  std::array<std::size_t, pattern_kinds> first_quantities_{};
  std::array<std::unordered_map<std::uint64_t, Index>, pattern_kinds> columns_;
  std::vector<Output> outputs_;
  // Weighted sums of the labels' shares, a column each. Trees split on one column at a time, so without these they
  // would lose, among all the other columns, a signal that is spread over many labels.
  Matrix<double> mixtures_;
  // Likewise of their counts, with random weights, for properties that add up over the vertices.
  Matrix<double> sums_;
};

}  // namespace Gudhi::ext

// The small labelled patterns in a graph, each under a key that depends on no name and on no numbering.
#pragma once

#include <gudhi_ext/graph_atol.h>

#include "common/src/runtime/job.h"
#include "common/src/storage/model_json.h"
#include "representations/src/graph/labels.h"

namespace Gudhi::ext {

enum class Pattern : std::uint8_t {
  label,  // or a class of degree, where there are no labels
  field,  // one field's value, in a label of several
  edge_label,
  edge_type,      // an edge's label, with those of its ends
  neighbourhood,  // a vertex's label, with those of its edges and neighbours
};
inline constexpr std::size_t pattern_kinds = 5;

// One occurrence of a pattern. That of a vertex has it at both ends.
struct Occurrence {
  Pattern kind;
  std::uint64_t key;
  Index u, v;
  Index part = 0;  // the number of the field or of the edge
};

// The labels of training, by rank.
class Vocabulary {
 public:
  explicit Vocabulary(std::vector<std::string> labels = {});

  const std::vector<std::string>& labels() const { return labels_; }
  bool empty() const { return labels_.empty(); }
  bool has(const std::string& label) const { return ranks_.contains(label); }
  // The values of each field, if all the labels have the same number of fields, and several.
  std::vector<Vocabulary> by_field() const;
  // Unknown labels share the rank after the last.
  Index rank_of(const std::string& label) const {
    const auto known = ranks_.find(label);
    return known == ranks_.end() ? static_cast<Index>(labels_.size()) : known->second;
  }

 private:
  std::vector<std::string> labels_;
  std::unordered_map<std::string, Index> ranks_;
};

// Knows which data the training graphs had, and finds the patterns in a graph that has the same.
class Pattern_reader {
 public:
  Pattern_reader(const Graph_batch& graphs, const Graph_data& use, Job& job);

  const Graph_data& use() const { return use_; }
  bool has_labels() const { return !labels_.empty(); }
  bool has_edge_labels() const { return !edge_labels_.empty(); }
  // The field that has the most values, such as an atom's element.
  std::optional<std::size_t> main_field() const;
  std::size_t attributes() const { return attributes_; }
  std::size_t edge_attributes() const { return edge_attributes_; }

  void require_same_data(const Graph& graph) const;
  void require_known_labels(const Graph_batch& graphs) const;

  void for_each_pattern(const Graph& graph, const std::function<void(const Occurrence&)>& visit) const;
  std::string name_of(const Graph& graph, const Occurrence& occurrence) const;

  Json to_json() const;
  explicit Pattern_reader(const Json& body);

 private:
  std::string name_of_vertex(const Graph& graph, Index vertex) const;

  Graph_data use_;
  Vocabulary labels_, edge_labels_;
  std::size_t attributes_ = 0, edge_attributes_ = 0;
  std::vector<Vocabulary> fields_, edge_fields_;  // these follow from the labels
};

// Such as "2 x C; N". A long list is cut.
std::string list_with_counts(std::vector<std::string> names);

}  // namespace Gudhi::ext

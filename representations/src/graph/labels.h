// What stands for a vertex: its label, a field of that, or its class of degree.
#pragma once

#include <gudhi_ext/graph.h>

#include <bit>
#include <optional>
#include <unordered_map>

#include "common/src/runtime/errors.h"

namespace Gudhi::ext {

// Degrees up to 4 have a class each; above, the classes grow by a factor of sqrt(2).
inline constexpr std::size_t last_degree_class = 15;
inline std::size_t degree_class(std::size_t degree) {
  return degree <= 4 ? degree : std::min<std::size_t>(last_degree_class, std::bit_width(degree * degree) - 1);
}
std::string name_of_degree_class(std::size_t number);

inline std::size_t count_fields(std::string_view label) { return 1 + std::ranges::count(label, ','); }
// Empty past the last field. With no number, the whole label.
std::string_view field_of(std::string_view label, std::optional<std::size_t> number);

// Calls visit(number, value).
template <class Visit>
void for_each_field(std::string_view label, const Visit& visit) {
  for (std::size_t number = 0, begin = 0; begin <= label.size(); ++number) {
    const std::size_t end = std::min(label.find(',', begin), label.size());
    visit(number, label.substr(begin, end - begin));
    begin = end + 1;
  }
}

// Counts labels, which must outlive it.
class Label_census {
 public:
  void add(std::string_view label);

  std::size_t size() const { return entries_.size(); }
  // The commonest first. Ties go by first appearance, so that a label's name plays no part.
  std::vector<std::string> commonest(std::size_t most) const;
  // The number of equally common labels that would be as varied.
  double perplexity() const;

 private:
  std::unordered_map<std::string_view, std::size_t> places_;
  std::vector<std::pair<std::string_view, std::size_t>> entries_;
};

// Refuses a batch in which labels_of(graph) has labels, and none for which is_known holds: it is spelt in another way.
template <class Labels_of, class Is_known>
void require_a_known_label(const Graph_batch& graphs, const char* name, std::string_view example,
                           const Labels_of& labels_of, const Is_known& is_known) {
  const std::string* unknown = nullptr;
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    for (const std::string& label : labels_of(graphs[i])) {
      if (is_known(label)) return;
      unknown = &label;
    }
  }
  if (unknown)
    reject("no ", name, " is known: these graphs have such as \"", *unknown, "\", where training had such as \"",
           example, '"');
}

}  // namespace Gudhi::ext

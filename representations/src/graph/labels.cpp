#include "representations/src/graph/labels.h"

#include <charconv>
#include <cmath>

namespace Gudhi::ext {

std::string spell_label(std::span<const double> numbers) {
  std::string label;
  for (const double number : numbers) {
    std::array<char, 320> digits;  // room for the largest whole double
    char* const end = number == std::floor(number)
                          ? std::to_chars(digits.begin(), digits.end(), number + 0.0, std::chars_format::fixed)
                                .ptr  // + 0.0 turns -0 into 0
                          : std::to_chars(digits.begin(), digits.end(), number).ptr;
    if (!label.empty()) label += ',';
    label.append(digits.begin(), end);
  }
  return label;
}

std::string name_of_degree_class(std::size_t number) {
  const auto least_of = [](std::size_t wanted) {
    std::size_t degree = 0;
    while (degree_class(degree) < wanted) ++degree;
    return degree;
  };
  if (number == last_degree_class) return concatenate("degree ", least_of(number), '+');
  const std::size_t least = least_of(number), greatest = least_of(number + 1) - 1;
  return least == greatest ? concatenate("degree ", least) : concatenate("degree ", least, '-', greatest);
}

std::string_view field_of(std::string_view label, std::optional<std::size_t> number) {
  if (!number) return label;
  std::string_view found;
  for_each_field(label, [&](std::size_t field, std::string_view value) {
    if (field == *number) found = value;
  });
  return found;
}

void Label_census::add(std::string_view label) {
  const auto [place, is_new] = places_.try_emplace(label, entries_.size());
  if (is_new) entries_.emplace_back(label, 0);
  ++entries_[place->second].second;
}

std::vector<std::string> Label_census::commonest(std::size_t most) const {
  auto ranked = entries_;
  std::ranges::stable_sort(ranked, std::greater{}, [](const auto& entry) { return entry.second; });
  std::vector<std::string> labels(std::min(most, ranked.size()));
  for (std::size_t i = 0; i < labels.size(); ++i) labels[i] = ranked[i].first;
  return labels;
}

double Label_census::perplexity() const {
  const auto count_of = [&](std::size_t i) { return static_cast<double>(entries_[i].second); };
  const double total = sum_of(size(), count_of);
  return std::exp(sum_of(size(), [&](std::size_t i) { return count_of(i) / total * std::log(total / count_of(i)); }));
}

}  // namespace Gudhi::ext

#include "bindings/migrations.h"

#include <boost/algorithm/string.hpp>
#include <charconv>

namespace Gudhi::ext::python {
namespace {

// None if the text is anything but numbers.
std::vector<double> printed_numbers(const std::string& text) {
  std::vector<std::string> fields;
  boost::split(fields, text, boost::is_any_of("()[], "));
  std::vector<double> numbers;
  for (const std::string& field : fields) {
    if (field == "True" || field == "np.True_") {
      numbers.push_back(1);
    } else if (field == "False" || field == "np.False_") {
      numbers.push_back(0);
    } else if (!field.empty() && !field.starts_with("np.")) {
      const char* const end = field.data() + field.size();
      if (std::from_chars(field.data(), end, numbers.emplace_back()).ptr != end) return {};
    }
  }
  return numbers;
}

}  // namespace

void add_aliases_for_printed_labels(Vertex_measures& model) {
  for (std::size_t place = 0; place < model.labels.size(); ++place) {
    const std::string spelling = spell_label(printed_numbers(model.labels[place]));
    if (!spelling.empty() && spelling != model.labels[place]) model.aliases.emplace(spelling, place);
  }
}

}  // namespace Gudhi::ext::python

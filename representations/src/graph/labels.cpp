#include <gudhi_ext/graph.h>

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

}  // namespace Gudhi::ext

#pragma once

#include <charconv>
#include <optional>

#include "common/src/runtime/errors.h"
#include "common/src/runtime/job.h"
#include "representations/src/datasets/file_tree.h"

namespace Gudhi::ext {

// Reads a text file of numbers or labels, line by line and field by field, in constant memory.
class Line_reader {
 public:
  Line_reader(std::string name, Byte_source source, Job& job);

  // Moves to the next line that is not blank; false at the end of the file.
  bool next_line() {
    while (true) {
      if (next_ == whole_lines_end_ && !refill()) return false;
      line_start_ = next_;
      skip_separators();
      if (!at_line_end()) return true;
      end_line();
    }
  }
  bool at_line_end() const { return *next_ == '\n' || *next_ == '\r'; }
  // Checks that nothing is left on the line, and leaves it.
  void end_line() {
    if (!at_line_end()) fail("expected the end of the line, found ", quote_field());
    next_ += next_[0] == '\r' && next_ + 1 != whole_lines_end_ && next_[1] == '\n' ? 2 : 1;
    ++line_;
  }
  void skip_line() {
    next_ = line_start_ + line().size();
    end_line();
  }

  // A number from 1 to `last`, returned counting from 0.
  Index read_id(std::size_t last, const char* what) {
    const char* const start = next_;
    std::uint64_t value = 0;
    for (; *next_ >= '0' && *next_ <= '9'; ++next_) value = 10 * value + (*next_ - '0');
    if (next_ - start > 10 || value - 1 >= last || !at_field_end()) {
      next_ = start;
      return read_unusual_id(last, what);
    }
    skip_separators();
    return static_cast<Index>(value - 1);
  }
  // The whole line, which must hold as many numbers as the first that was read so.
  std::span<const double> read_row_of_numbers();
  // The rest of the line, with numbers spelt one way.
  std::string read_label();

  template <class... Parts>
  [[noreturn]] void fail(const Parts&... parts) const {
    reject(name_, ", line ", line_, ": ", parts...);
  }

 private:
  static bool is_separator(char c) { return c == ',' || c == ' ' || c == '\t' || c == ';' || c == '"'; }
  bool at_field_end() const { return is_separator(*next_) || at_line_end(); }
  void skip_separators() {
    while (is_separator(*next_)) ++next_;
  }
  std::string_view line() const;
  std::string_view field() const;
  std::string quote_field() const;
  std::optional<double> try_number();
  double read_number();
  Index read_unusual_id(std::size_t last, const char* what);
  bool refill();

  std::string name_;
  Byte_source source_;
  Job& job_;
  std::vector<char> buffer_;
  std::vector<double> numbers_;
  std::size_t row_width_ = 0;
  const char* line_start_ = nullptr;
  const char* next_ = nullptr;
  const char* whole_lines_end_ = nullptr;  // the byte before it ends a line, which stops every scan
  const char* filled_end_ = nullptr;
  std::size_t line_ = 1;
  bool ends_mid_line_ = false, has_text_labels_ = false, has_open_end_ = false;
};

}  // namespace Gudhi::ext

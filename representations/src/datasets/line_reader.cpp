#include "representations/src/datasets/line_reader.h"

#include <gudhi_ext/graph.h>

#include <boost/locale/encoding_utf.hpp>
#include <cstring>

namespace Gudhi::ext {
namespace {

constexpr std::size_t max_line_length = 1 << 20;
constexpr const char* not_utf8 = "this is not UTF-8 text; save it again as UTF-8";

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Whether two delimiters have nothing between them, or one starts the line.
bool has_empty_field(std::string_view line) {
  const bool has_punctuation = line.find_first_of(",;") != std::string_view::npos;
  bool is_open = true;  // the last field is empty so far
  bool has_gap = false;
  for (const char c : line) {
    if (has_punctuation ? c == ',' || c == ';' : c == '\t') {
      has_gap |= std::exchange(is_open, true);
    } else if (c != ' ' && c != '"' && c != '\t') {
      if (has_gap) return true;
      is_open = false;
    }
  }
  return false;
}

// Whether a comma stands between digits, on a line that divides its fields in another way.
bool has_decimal_comma(std::string_view line) {
  const auto between_digits = [&](char c) {
    for (std::size_t i = line.find(c, 1); i < line.size() - 1; i = line.find(c, i + 1)) {
      if (is_digit(line[i - 1]) && (is_digit(line[i + 1]) || (c == ' ' && line[i + 1] == '-'))) return true;
    }
    return false;
  };
  return between_digits(',') && (line.find_first_of(";\t\"") != std::string_view::npos || between_digits(' '));
}

// As in "1,05", which must not become the label "1,5".
bool has_zero_after_comma(std::string_view line) {
  for (std::size_t i = line.find(",0"); i < line.size() - 2 && line.size() > 2; i = line.find(",0", i + 1)) {
    if (is_digit(line[i + 2])) return true;
  }
  return false;
}

}  // namespace

Line_reader::Line_reader(std::string name, Byte_source source, Job& job)
    : name_(std::move(name)), source_(std::move(source)), job_(job), buffer_(max_line_length + 1) {
  next_ = whole_lines_end_ = filled_end_ = buffer_.data();
  if (!refill()) return;
  const std::string_view start(next_, whole_lines_end_);
  if (start.starts_with("\xEF\xBB\xBF")) next_ += 3;
  if (start.find('\0') != std::string_view::npos) fail(not_utf8);
}

bool Line_reader::refill() {
  job_.poll();
  std::size_t size = filled_end_ - next_;
  std::memmove(buffer_.data(), next_, size);
  while (size < max_line_length) {
    const std::size_t more = source_(std::span(buffer_).subspan(size, max_line_length - size));
    if (more == 0) break;
    size += more;
  }
  std::size_t whole = size;
  if (size == max_line_length) {
    // A last "\r" waits for the next round, as its "\n" may follow.
    whole = std::string_view(buffer_.data(), size - (buffer_[size - 1] == '\r')).find_last_of("\r\n") + 1;
    if (whole == 0) fail("the line is longer than the limit of ", max_line_length, " bytes");
  } else if (size > 0 && buffer_[size - 1] != '\n') {
    buffer_[size] = '\n';
    whole = ++size;
    ends_mid_line_ = true;
  }
  next_ = buffer_.data();
  whole_lines_end_ = next_ + whole;
  filled_end_ = next_ + size;
  return size > 0;
}

std::string_view Line_reader::line() const {
  return {line_start_, std::find_if(next_, whole_lines_end_, [](char c) { return c == '\n' || c == '\r'; })};
}

std::string_view Line_reader::field() const {
  return {next_,
          std::find_if(next_, whole_lines_end_, [](char c) { return is_separator(c) || c == '\n' || c == '\r'; })};
}

std::string Line_reader::quote_field() const {
  if (at_line_end()) return "the end of the line; the file may be truncated";
  return concatenate('"', field().substr(0, 40), '"');
}

std::optional<double> Line_reader::try_number() {
  const std::string_view whole = field();
  std::string_view text = whole;
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  next_ += whole.size();
  skip_separators();
  return value;
}

double Line_reader::read_number() {
  const auto value = try_number();
  if (!value) fail("expected a number, found ", quote_field());
  return *value;
}

std::span<const double> Line_reader::read_row_of_numbers() {
  const std::string_view text = line();
  if (has_decimal_comma(text)) fail("the numbers seem to have decimal commas; save them with decimal points");
  if (has_empty_field(text)) fail("there is an empty field; every field needs a number");
  // Some programs end every line with a delimiter, so that is a fault only where the widths differ.
  has_open_end_ |= std::string_view(",;\t").find(text[text.find_last_not_of(" \"")]) != std::string_view::npos;
  for (numbers_.clear(); !at_line_end();) numbers_.push_back(read_number());
  if (row_width_ == 0) row_width_ = numbers_.size();
  if (numbers_.size() != row_width_) {
    fail("expected ", row_width_, " numbers, found ", numbers_.size(),
         has_open_end_ ? "; this line or an earlier one ends in an empty field" : "");
  }
  return numbers_;
}

Index Line_reader::read_unusual_id(std::size_t last, const char* what) {
  const char* const start = next_;
  const double value = read_number();
  if (value >= 1 && value <= static_cast<double>(last) && value == std::floor(value))
    return static_cast<Index>(value - 1);
  next_ = start;
  fail("the ", what, " id ", quote_field(), " is out of range: ids are whole numbers from 1 to ", last);
}

std::string Line_reader::read_label() {
  numbers_.clear();
  const bool has_gap = line().find_first_of(",;") != std::string_view::npos && has_empty_field(line());
  const char* const start = has_gap ? line_start_ : next_;
  const bool may_be_numbers = !has_gap && !has_zero_after_comma(line());
  while (may_be_numbers && !at_line_end()) {
    const auto value = try_number();
    // Past 2^53, different whole numbers would become one.
    if (!value || !(std::abs(*value) < 0x1p53)) break;
    numbers_.push_back(*value);
    if (at_line_end()) return spell_label(numbers_);
  }
  while (!at_line_end()) ++next_;
  std::string_view text(start, next_);
  while (is_separator(text.back())) text.remove_suffix(1);
  const bool is_cut_number = ends_mid_line_ && next_ + 1 == whole_lines_end_ && line_ > 1 && !has_text_labels_ &&
                             text.find_first_not_of("+-.eE0123456789") == std::string_view::npos &&
                             std::string_view("+-eE").find(text.back()) != std::string_view::npos;
  if (is_cut_number) fail("the last label is only the start of a number; the file is truncated");
  has_text_labels_ = true;
  try {
    return boost::locale::conv::utf_to_utf<char>(std::string(text), boost::locale::conv::stop);
  } catch (const boost::locale::conv::conversion_error&) {
    fail(not_utf8);
  }
}

}  // namespace Gudhi::ext

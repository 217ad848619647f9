#include "representations/src/datasets/line_reader.h"

#include <gudhi_ext/graph.h>

#include <boost/locale/encoding_utf.hpp>
#include <cstring>

namespace Gudhi::ext {
namespace {

constexpr std::size_t max_line_length = 1 << 20;
constexpr const char* not_utf8 = "this is not UTF-8 text; save it again as UTF-8";

std::string_view without_quotes(std::string_view text) {
  const bool quoted = text.size() >= 2 && text.front() == '"' && text.back() == '"';
  return quoted ? text.substr(1, text.size() - 2) : text;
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
  std::string_view text = without_quotes(whole);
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

Index Line_reader::read_unusual_id(std::size_t last, const char* what) {
  const char* const start = next_;
  const double value = read_number();
  if (value >= 1 && value <= static_cast<double>(last) && value == std::floor(value))
    return static_cast<Index>(value - 1);
  next_ = start;
  fail("the ", what, " id ", quote_field(), " is out of range: ids are whole numbers from 1 to ", last);
}

std::string Line_reader::read_label() {
  const char* const start = next_;
  label_numbers_.clear();
  while (!at_line_end()) {
    const auto value = try_number();
    // Past 2^53, different whole numbers would become one.
    if (!value || !(std::abs(*value) < 0x1p53)) break;
    label_numbers_.push_back(*value);
    if (at_line_end()) return spell_label(label_numbers_);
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
    return boost::locale::conv::utf_to_utf<char>(std::string(without_quotes(text)), boost::locale::conv::stop);
  } catch (const boost::locale::conv::conversion_error&) {
    fail(not_utf8);
  }
}

}  // namespace Gudhi::ext

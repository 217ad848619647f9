#include "common/src/storage/model_json.h"

#include <gudhi_ext/model_file.h>

namespace Gudhi::ext {
namespace {

constexpr std::string_view format_name = "gudhi-ext";
constexpr std::size_t format_version = 2;

template <class Action>
auto as_damage(const Action& action) {
  try {
    return action();
  } catch (const Json::exception& error) {
    // The message may quote the file, which need not be text.
    std::string message = std::string(error.what()).substr(0, 300);
    std::ranges::replace_if(message, [](unsigned char byte) { return byte > 126; }, '?');
    reject("the model file is damaged: ", message);
  } catch (const std::invalid_argument& error) {
    reject("the model file is damaged: ", error.what());
  }
}

// Parsing does not recurse into a value, but copying and printing do.
void require_depth(const Json& value, int levels) {
  require(levels > 0, "it nests too deeply");
  if (!value.is_structured()) return;
  for (const Json& item : value) require_depth(item, levels - 1);
}

Json parse(std::string_view text) {
  Json parsed = Json::parse(text);
  require_depth(parsed, 32);
  return parsed;
}

Json parse_model(std::string_view text) {
  require(!text.starts_with('\x80'), "this is a pickle, or else a damaged model file; open a pickle with pickle.load");
  Json file = as_damage([&] { return parse(text); });
  require(file.is_object() && file["format"] == format_name, "this is not a gudhi-ext model file");
  const std::size_t version = as_damage([&] { return count_from(file.at("version"), SIZE_MAX, "version"); });
  require(version <= format_version, "the model file has format version ", version, ", newer than this release's ",
          format_version, "; upgrade gudhi-ext");
  as_damage([&] {
    require(version > 0 && file.at("kind").is_string() && file.at("notes").is_object(), "its header is malformed");
  });
  return file;
}

}  // namespace

std::string wrap_model(std::string_view kind, const Json& model, std::string_view notes) {
  try {
    const Json parsed_notes = parse(notes);
    require(parsed_notes.is_object(), "a model's notes must be a JSON object");
    return concatenate(R"({"format":")", format_name, R"(","version":)", format_version, R"(,"kind":")", kind,
                       R"(","notes":)", parsed_notes.dump(), R"(,"model":)", model.dump(), "}\n");
  } catch (const Json::exception&) {
    reject("a model's names must be UTF-8, and its notes JSON");
  }
}

void unwrap_model(std::string_view text, std::string_view kind, const std::function<void(const Json&)>& read,
                  const std::function<void(Json&, std::size_t)>& migrate) {
  Json file = parse_model(text);
  require(file["kind"] == kind, "the file holds a model of kind ", file["kind"].dump(), ", not \"", kind, '"');
  as_damage([&] {
    if (migrate) migrate(file.at("model"), file["version"].get<std::size_t>());
    read(file.at("model"));
  });
}

Model_header read_model_header(std::string_view text) {
  const Json file = parse_model(text);
  return {file["kind"], file["notes"].dump()};
}

const Json& list_at(const Json& object, const char* key) {
  const Json& list = object.at(key);
  require(list.is_array(), key, " must be a list");
  return list;
}

std::size_t count_from(const Json& value, std::size_t end, const char* name) {
  require(value.is_number_unsigned() && value.get<std::size_t>() < end, name, " must be a whole number below ", end);
  return value.get<std::size_t>();
}

double number_from(const Json& value, const char* name) {
  require(value.is_number(), name, " must hold numbers");
  return value.get<double>();
}

std::vector<double> numbers_from(const Json& list, std::size_t count, const char* name) {
  require(list.is_array() && list.size() == count, name, " must hold ", count, " numbers in a list");
  std::vector<double> numbers;
  for (const Json& value : list) numbers.push_back(number_from(value, name));
  return numbers;
}

Points points_from(const Json& rows, std::size_t dimension, const char* name) {
  require(rows.is_array(), name, " must be a list");
  Points points(0, dimension);
  for (const Json& row : rows) points.append(numbers_from(row, dimension, name));
  return points;
}

std::string Settings_only::to_json(std::string_view notes) const {
  return wrap_model("settings", Json::object(), notes);
}

Settings_only Settings_only::from_json(std::string_view text) {
  unwrap_model(text, "settings", [](const Json&) {});
  return {};
}

}  // namespace Gudhi::ext

#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace Gudhi::ext {

/// What the text of a model file says about itself.
struct Model_header {
  std::string kind;   ///< Such as "atol" or "spine".
  std::string notes;  ///< A JSON object for the writer's own use; Python keeps an estimator's parameters there.
};

/// The model of a step that learns nothing, such as Python's `HeatKernelPersistence`. Its file holds only the notes.
struct Settings_only {
  /// The text of a model file; see `save`.
  std::string to_json(std::string_view notes = "{}") const;
  /// Checks a model file's text; see `load`.
  static Settings_only from_json(std::string_view text);
};

/// Checks the format and version of a model's text.
Model_header read_model_header(std::string_view text);

/// The text of a model file. Throws `std::filesystem::filesystem_error` if it cannot be read.
std::string read_model_text(const std::filesystem::path& path);

/// Replaces the file in one step: whatever goes wrong, the old file or the new one is there, whole.
void write_model_text(const std::filesystem::path& path, std::string_view text);

/// Stores a fitted model of any class that has `to_json`.
template <class Model>
void save(const Model& model, const std::filesystem::path& path) {
  write_model_text(path, model.to_json());
}

/// Opens a stored model. A damaged or newer file gives `std::invalid_argument`.
template <class Model>
Model load(const std::filesystem::path& path) {
  return Model::from_json(read_model_text(path));
}

}  // namespace Gudhi::ext

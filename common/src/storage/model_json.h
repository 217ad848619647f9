#pragma once

#include <gudhi_ext/matrix.h>

#include <nlohmann/json.hpp>

#include "common/src/runtime/errors.h"

namespace Gudhi::ext {

using Json = nlohmann::json;

std::string wrap_model(std::string_view kind, const Json& model, std::string_view notes);

// Hands the body of a model of this kind to `read`, and words whatever goes wrong as a damaged file.
// If this kind's body has changed since the file's version, migrate(body, version) first brings it up to date.
void unwrap_model(std::string_view text, std::string_view kind, const std::function<void(const Json&)>& read,
                  const std::function<void(Json&, std::size_t)>& migrate = {});

// Json's own conversions would take true for 1, cut 1.5 to 1, and iterate over a lone value.
const Json& list_at(const Json& object, const char* key);
std::size_t count_from(const Json& value, std::size_t end, const char* name);
double number_from(const Json& value, const char* name);
std::vector<double> numbers_from(const Json& list, std::size_t count, const char* name);
Points points_from(const Json& rows, std::size_t dimension, const char* name);

template <class T>
Json rows_to_json(const Matrix<T>& matrix) {
  Json rows = Json::array();
  for (std::size_t i = 0; i < matrix.rows(); ++i) rows.push_back(std::vector(matrix[i].begin(), matrix[i].end()));
  return rows;
}

}  // namespace Gudhi::ext

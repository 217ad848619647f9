#include "mapper/src/spine/model/model_checks.h"

#include <set>

#include "common/src/runtime/errors.h"

namespace Gudhi::ext::spine {
namespace {

// Leaves room for the square of a distance.
constexpr double max_scale = 1e6;

bool increases(std::span<const double> values) {
  const auto is_moderate = [](double value) { return std::abs(value) <= 10 * max_coordinate; };
  return std::ranges::all_of(values, is_moderate) &&
         std::ranges::adjacent_find(values, std::greater_equal{}) == values.end();
}

void check(const Embedding& embedding) {
  const std::size_t dimension = embedding.origin.size();
  const auto fits = [&](std::size_t size) { return size == 0 || size == dimension; };
  require(embedding.dimension() > 0 && embedding.scales.size() == dimension && fits(embedding.map.rows()) &&
              fits(embedding.warps.size()) && fits(embedding.bounds.size()),
          "the parts of the metric differ in size");
  const auto is_scale = [](double value) { return value >= 0 && value < infinity; };
  require(std::ranges::all_of(embedding.scales, is_scale) && is_scale(embedding.unit) && embedding.unit > 0,
          "the metric's scales must be finite and not negative, and its unit positive");
  for (const auto& [knots, images] : embedding.warps) {
    require(knots.size() != 1 && images.size() == knots.size() && increases(knots) && increases(images),
            "a warp needs no knots or several, each with an image, and both must increase");
  }
  for (const auto [low, high] : embedding.bounds)
    require(-infinity < low && low <= high && high < infinity, "a feature's bounds must be finite and in order");
}

void check_shares(Matrix_view<double> shares, std::size_t vertices, std::size_t classes) {
  require(shares.rows() == 0 || (shares.rows() == vertices && shares.cols() == classes),
          "the shares need a row for each vertex and a column for each class");
  require(std::ranges::all_of(shares.values(), [](double share) { return share >= 0 && share <= 1 + 1e-9; }),
          "the shares must be from 0 to 1");
}

}  // namespace

void check_model(const Spine_model& model) {
  check(model.embedding);
  const auto& used = model.used_columns;
  require(used.empty() ? model.empty_columns == 0
                       : used.size() == model.embedding.origin.size() && used.back() < model.columns() &&
                             std::ranges::adjacent_find(used, std::greater_equal{}) == used.end(),
          "the used columns must be one a feature, in order, and within the table");
  require(model.graphs.size() >= 2, "a model needs at least 2 classes");
  require(model.sharpness > 0 && model.sharpness < infinity, "the sharpness must be positive and finite");
  require(model.class_names.empty() || model.class_names.size() == model.graphs.size(), "got ",
          model.class_names.size(), " names for ", model.graphs.size(), " classes");
  for (const Label& name : model.class_names) {
    require(name.index() == model.class_names.front().index(), "the class names must be of one type");
  }
  require(std::set(model.class_names.begin(), model.class_names.end()).size() == model.class_names.size(),
          "two classes have the same name");
  require(model.feature_names.empty() || model.feature_names.size() == model.columns(), "got ",
          model.feature_names.size(), " names for ", model.columns(), " features");
  for (const Spine_graph& graph : model.graphs) {
    const std::size_t size = graph.vertices.rows();
    require(size > 0 && (graph.exemplars.empty() || graph.exemplars.size() == size),
            "each class needs a vertex, and an exemplar for every vertex or none");
    require(graph.scale >= min_spread && graph.scale <= max_scale && graph.offset >= 0 && graph.offset < infinity,
            "a class's scale must be positive and its offset not negative, and neither may be huge");
    check_shares(graph.shares, size, model.graphs.size());
    for (const auto [a, b] : graph.edges) {
      require(a < b && b < size, "the edge (", a, ", ", b, ") does not join a lower to a higher vertex among ", size);
    }
  }
}

}  // namespace Gudhi::ext::spine

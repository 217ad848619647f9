#include "mapper/src/spine/recipes/training.h"

#include "common/src/runtime/errors.h"
#include "mapper/src/spine/model/embedding.h"

namespace Gudhi::ext::spine {
namespace {

constexpr std::size_t max_budget = 1'000'000;

std::vector<std::size_t> count_classes(std::span<const int> labels) {
  const auto [lowest, highest] = std::ranges::minmax(labels);
  require(lowest >= 0 && highest < std::ssize(labels), "classes must be numbered from 0, with no gaps; got the labels ",
          lowest, " to ", highest);
  std::vector<std::size_t> sizes(highest + 1);
  for (int label : labels) ++sizes[label];
  const auto gap = std::ranges::find(sizes, 0U);
  require(gap == sizes.end(), "classes must be numbered from 0, with no gaps; no row has the label ",
          gap - sizes.begin());
  require(sizes.size() >= 2, "SPINE needs at least 2 classes, but the data has only one class");
  return sizes;
}

std::vector<double> normalised_weights(std::vector<double> weights, std::span<const std::size_t> sizes,
                                       std::size_t rows) {
  if (weights.empty()) weights.assign(sizes.size(), 1);
  require(weights.size() == sizes.size(), "got ", weights.size(), " class weights for ", sizes.size(), " classes");
  double total = 0;
  for (std::size_t c = 0; c < sizes.size(); ++c) {
    require(weights[c] >= 0 && weights[c] <= max_coordinate, "class weights must be finite and not negative; got ",
            weights[c]);
    total += weights[c] * static_cast<double>(sizes[c]);
  }
  require(total > 0, "the class weights are all zero");
  for (double& weight : weights) weight /= total / static_cast<double>(rows);
  return weights;
}

// The nearest of the rows to each vertex. They are searched in batches, so that no copy of a whole class is made.
std::vector<Index> exemplars_of(const Class_graph& graph, Points_view points, std::span<const Index> rows, Job& job) {
  constexpr std::size_t batch = 4096;
  const Points_view vertices = graph.vertices();
  std::vector<double> least(vertices.rows(), infinity);
  std::vector<Index> exemplars(vertices.rows());
  for (std::size_t begin = 0; begin < rows.size(); begin += batch) {
    const auto part = rows.subspan(begin, std::min(batch, rows.size() - begin));
    const Cell_set candidates(graph.cells().frame(), take_rows(points, part));
    const std::vector<Foot> feet = find_feet(candidates, vertices, first_indices(vertices.rows()), job);
    for (std::size_t v = 0; v < feet.size(); ++v) {
      if (feet[v].squared_distance >= least[v]) continue;
      least[v] = feet[v].squared_distance;
      exemplars[v] = part[feet[v].cell.index];
    }
  }
  return exemplars;
}

}  // namespace

Training::Training(Points_view raw, std::span<const int> labels, const Spine_options& options, Job& job)
    : options(options), job(job), raw(raw), data{raw, labels, {}}, random(options.seed) {
  require_points(raw, "the points");
  require(labels.size() == raw.rows(), "got ", labels.size(), " labels for ", raw.rows(), " rows");
  class_sizes = count_classes(labels);
  data.class_weights = normalised_weights(options.class_weights, class_sizes, raw.rows());
  result.embedding = identity_embedding(raw.cols());
  result.reading = options.reading;
  settle_budget();
}

void Training::settle_budget() {
  const std::size_t rows = raw.rows(), classes = class_sizes.size();
  const auto rounded = [&](double count) { return std::clamp<std::size_t>(std::llround(count), classes, rows); };
  const auto& value = options.budget.value;
  if (const auto* count = std::get_if<std::size_t>(&value)) {
    budget = *count;
    require(budget >= classes && budget <= rows, "the budget must be between ", classes,
            ", the number of classes, and ", rows, ", the number of rows; got ", budget);
  } else if (const auto* share = std::get_if<double>(&value)) {
    require(*share > 0 && *share <= 1, "a budget given as a share must be in (0, 1]; got ", *share);
    budget = rounded(*share * static_cast<double>(rows));
  } else if (const auto* counts = std::get_if<std::vector<std::size_t>>(&value)) {
    fixed_quotas = *counts;
    require(counts->size() == classes, "got budgets for ", counts->size(), " classes, but there are ", classes);
    for (std::size_t c = 0; c < classes; ++c) {
      require(fixed_quotas[c] >= 1 && fixed_quotas[c] <= class_sizes[c], "the budget of ", title_of(c),
              " must be between 1 and ", class_sizes[c], ", its number of rows; got ", fixed_quotas[c]);
      budget += fixed_quotas[c];
    }
  } else {
    const auto count = static_cast<double>(rows);
    budget = rounded(std::min(2 * std::sqrt(count), count / 2));
  }
  require(budget <= max_budget, "the budget of ", budget, " vertices is past the limit of ", max_budget);
}

std::vector<double> Training::own_lens(std::span<const Index> rows) const {
  std::vector<double> values = options.lens(take_rows(raw, rows));
  require(values.size() == rows.size(), "the lens returned ", values.size(), " values for ", rows.size(), " rows");
  require_coordinates({values.data(), values.size(), 1}, "the lens");
  return values;
}

std::string Training::title_of(std::size_t label) const {
  return label < options.class_titles.size() ? "the class " + options.class_titles[label]
                                             : concatenate("class number ", label);
}

void Training::freeze_betti_numbers() {
  frozen_.clear();
  for (const Class_graph& graph : graphs) frozen_.push_back(betti_numbers_of(graph.vertices().rows(), graph.edges()));
}

std::vector<Spine_graph> Training::public_graphs() const {
  std::vector<Spine_graph> drawn;
  for (std::size_t c = 0; c < graphs.size(); ++c) {
    const auto edges = graphs[c].edges();
    drawn.push_back({preimages(result.embedding, graphs[c].vertices()), {edges.begin(), edges.end()}});
    if (!frozen_.empty()) drawn.back().screened_betti_numbers = frozen_[c];
  }
  return drawn;
}

void Training::end_phase(std::string_view name) const {
  if (options.on_phase) options.on_phase(name, public_graphs());
}

Spine_model Training::finish() {
  result.graphs = public_graphs();
  const auto members = data.by_class(first_indices(raw.rows()));
  for (std::size_t c = 0; c < graphs.size(); ++c)
    result.graphs[c].exemplars = exemplars_of(graphs[c], data.points, members[c], job);
  return std::move(result);
}

}  // namespace Gudhi::ext::spine

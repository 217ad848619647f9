#include "mapper/src/spine/recipes/training.h"

#include "common/src/containers/table_rows.h"
#include "common/src/runtime/errors.h"

namespace Gudhi::ext::spine {
namespace {

constexpr std::size_t max_budget = 1'000'000;

// Vertices are dense, also where the rows are not.
constexpr std::size_t max_vertex_values = 500'000'000;

// The nearest of the rows to each vertex. They are searched in batches, so that no copy of a whole class is made.
std::vector<Index> exemplars_of(Points_view vertices, const Embedder& embedder, const Table& table,
                                std::span<const Index> rows, Job& job) {
  const std::size_t batch = std::clamp<std::size_t>(2'000'000 / vertices.cols(), 16, 4096);
  std::vector<double> least(vertices.rows(), infinity);
  std::vector<Index> exemplars(vertices.rows());
  for (std::size_t begin = 0; begin < rows.size(); begin += batch) {
    const auto part = at_most(batch, rows.subspan(begin));
    const Points images = embedder.images(table, part, job);
    const Cell_set candidates(Frame(images), images);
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

double budget_for(double rows) { return std::min(2 * std::sqrt(rows), rows / 2); }

Training::Training(const Labelled_table& given, const Spine_options& options, Job& job)
    : given(given), options(options), job(job), random(options.seed) {
  result.reading = options.reading;
}

void Training::settle_budget(std::size_t by_default) {
  const auto& class_sizes = given.class_sizes;
  const std::size_t rows = given.rows.size(), classes = class_sizes.size();
  const auto& value = options.budget.value;
  if (const auto* count = std::get_if<std::size_t>(&value)) {
    budget = *count;
    require(budget >= classes && budget <= rows, "the budget must be between ", classes,
            ", the number of classes, and ", rows, ", the number of rows; got ", budget);
  } else if (const auto* share = std::get_if<double>(&value)) {
    require(*share > 0 && *share <= 1, "a budget given as a share must be in (0, 1]; got ", *share);
    budget = std::max<std::size_t>(classes, std::llround(*share * static_cast<double>(rows)));
  } else if (const auto* counts = std::get_if<std::vector<std::size_t>>(&value)) {
    fixed_quotas = *counts;
    require(counts->size() == classes, "got budgets for ", counts->size(), " classes, but there are ", classes);
    for (std::size_t c = 0; c < classes; ++c) {
      require(fixed_quotas[c] >= 1 && fixed_quotas[c] <= class_sizes[c], "the budget of ", title_of(c),
              " must be between 1 and ", class_sizes[c], ", its number of rows; got ", fixed_quotas[c]);
      budget += fixed_quotas[c];
    }
  } else {
    budget = std::clamp(by_default, classes, rows);
  }
  require(budget <= max_budget, "the budget of ", budget, " vertices is past the limit of ", max_budget);
  require(budget * given.table.cols() <= max_vertex_values, budget, " vertices of ", given.table.cols(),
          " features are past the limit of ", max_vertex_values, " values; lower the budget, or use fewer features");
}

std::vector<double> Training::own_lens(std::span<const Index> rows) const {
  std::vector<double> values = options.lens(dense_rows(given.table, take(table_rows, rows)));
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
    drawn.push_back({space.preimages(graphs[c].vertices()), {edges.begin(), edges.end()}});
    drawn.back().scale = graphs[c].scale.factor;
    drawn.back().offset = std::sqrt(graphs[c].scale.squared_offset) * space.units.unit;
    if (!frozen_.empty()) drawn.back().screened_betti_numbers = frozen_[c];
  }
  return drawn;
}

void Training::end_phase(std::string_view name) const {
  if (options.on_phase) options.on_phase(name, public_graphs());
}

Spine_model Training::finish() {
  result.graphs = public_graphs();
  // A plain metric is that of all the features, even if the graphs lie in a subspace.
  result.embedding = options.metric == Metric::learnt ? space.embedding() : space.units;
  const Embedder embedder(result.embedding);
  std::vector<std::vector<Index>> members(graphs.size());
  for (Index row : given.rows) members[given.labels[row]].push_back(row);
  job.for_each(graphs.size(), [&](std::size_t c) {
    Spine_graph& graph = result.graphs[c];
    graph.exemplars =
        exemplars_of(result.embedding.of_vertices(graph.vertices), embedder, given.table, members[c], job);
  });
  return std::move(result);
}

}  // namespace Gudhi::ext::spine

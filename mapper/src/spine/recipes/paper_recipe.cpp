#include "common/src/containers/table_rows.h"
#include "common/src/numeric/spread.h"
#include "common/src/runtime/errors.h"
#include "mapper/src/complex/lens.h"
#include "mapper/src/spine/model/probabilities.h"
#include "mapper/src/spine/model/quotas.h"
#include "mapper/src/spine/phases/annealing.h"
#include "mapper/src/spine/phases/fitting.h"
#include "mapper/src/spine/phases/growth.h"
#include "mapper/src/spine/phases/pruning.h"
#include "mapper/src/spine/phases/screening.h"
#include "mapper/src/spine/phases/skeleton.h"
#include "mapper/src/spine/recipes/training.h"

namespace Gudhi::ext::spine {
namespace {

constexpr std::size_t growth_rounds = 3;
// The steps have a fixed length, and scatter the vertices of points that lie much closer together than this.
constexpr double min_deviation = 0.35;
constexpr std::size_t max_dense_values = 100'000'000;

void require_standard_scale(Points_view points) {
  const std::vector<Spread> spreads = column_spreads(points, spread_of);
  const double deviation =
      std::sqrt(sum_of(spreads.size(), [&](std::size_t k) { return square(spreads[k].deviation); }));
  require(deviation == 0 || deviation >= min_deviation, "the rows lie about ", deviation,
          " from their mean, too close for the paper's recipe, whose steps have a fixed length; standardise the "
          "features, or use the default recipe");
}

class Paper_recipe {
 public:
  explicit Paper_recipe(Training& training) : run_(training), data_(training.data) {
    take_rows_as_given();
    run_.settle_budget(std::llround(budget_for(static_cast<double>(labels_.size()))));
    quotas_ = run_.fixed_quotas;
    const auto& sizes = run_.given.class_sizes;
    require(std::ranges::min(sizes) >= 2,
            "the paper's recipe needs at least 2 rows in every class; the default does not");
    if (quotas_.empty()) quotas_ = largest_remainders(run_.budget, sizes, 1);
    const std::size_t rows = data_.points.rows();
    const auto quarter = static_cast<std::size_t>(std::nearbyint(static_cast<double>(rows) / 4));
    const std::size_t held_out = std::max(sizes.size(), std::min(quarter, rows - sizes.size()));
    split_ = split_rows(data_, first_indices(rows), held_out, Random(run_.random.bits()));
    fitting_ = data_.by_class(split_.fitting);
    for (std::size_t c = 0; c < sizes.size(); ++c) {
      require(quotas_[c] <= fitting_[c].size(), "the paper's recipe fits ", run_.title_of(c), " on ",
              fitting_[c].size(), " rows, too few for its ", quotas_[c],
              " vertices; lower the budget, or use the default recipe");
    }
  }

  Spine_model run() {
    run_.job.begin("SPINE", 4 + growth_rounds);
    start();
    run_.job.advance();
    fit(25);
    run_.end_phase("fitting");
    for (std::size_t left = growth_rounds; left > 0; --left) {
      if (grow_classes(left)) fit(8);
    }
    run_.end_phase("growth");
    run_.result.forced_removals = prune(run_.graphs, quotas_, data_, split_.validation, run_.job);
    run_.end_phase("pruning");
    run_.job.advance();
    fit(10);
    run_.end_phase("final fitting");
    run_.result.sharpness = calibrate_sharpness(run_.graphs, data_, split_.validation, run_.job);
    run_.job.advance(growth_rounds);
    return run_.finish();
  }

 private:
  void take_rows_as_given() {
    const Labelled_table& given = run_.given;
    const Table& table = given.table;
    require(table.dense() || given.rows.size() * table.cols() <= max_dense_values,
            "the paper's recipe makes sparse rows dense, and these are past its limit of ", max_dense_values,
            " values; use the default recipe");
    const bool is_whole = table.dense() && given.rows.size() == table.rows();
    if (!is_whole) points_ = dense_rows(table, given.rows);
    labels_ = take(given.labels, given.rows);
    for (Index row : given.rows) weights_.push_back(given.cost(row));
    normalise(weights_);
    run_.space = {identity_embedding(table.cols())};
    run_.data = {is_whole ? *table.dense() : points_.view(), labels_, given.classes(), weights_};
    run_.table_rows = given.rows;
    require_standard_scale(data_.points);
  }

  void start() {
    const Frame frame(data_.points);
    const std::size_t min_cluster_size = std::clamp<std::size_t>(split_.fitting.size() / 200, 15, 100);
    for (const auto& rows : fitting_) {
      const Points points = take_rows(data_.points, rows);
      const auto lens = run_.options.lens ? run_.own_lens(rows) : principal_component(points, run_.job);
      run_.graphs.push_back(density_skeleton(frame, points, lens, min_cluster_size, run_.job));
    }
    run_.end_phase("mapper");
    for (std::size_t c = 0; c < fitting_.size(); ++c)
      anneal(run_.graphs[c], data_.points, fitting_[c], run_.random, run_.job);
    run_.end_phase("annealing");
    screen_edges(run_.graphs, data_, split_.validation, run_.job);
    run_.freeze_betti_numbers();
    run_.end_phase("screening");
  }

  void fit(std::size_t epochs) {
    fit_vertices(run_.graphs, data_, split_.fitting, {.visits = epochs * split_.fitting.size()}, run_.random, run_.job);
    run_.job.advance();
  }

  // Returns whether any class grew.
  bool grow_classes(std::size_t rounds_left) {
    const auto validation = data_.by_class(split_.validation);
    bool grew = false;
    for (int c = 0; c < std::ssize(quotas_); ++c) {
      const auto overshoot = static_cast<std::size_t>(std::ceil(1.2 * static_cast<double>(quotas_[c])));
      const std::size_t target = std::min(fitting_[c].size(), overshoot), size = run_.graphs[c].vertices().rows();
      if (size >= target) continue;
      const std::size_t lack = target - size;
      const std::size_t count = std::min(lack, std::max<std::size_t>(3, (lack + rounds_left - 1) / rounds_left));
      run_.result.fallback_insertions += grow(run_.graphs, c, count, data_, validation[c], fitting_[c], run_.job);
      grew = true;
    }
    return grew;
  }

  Training& run_;
  const Training_set& data_;
  Points points_;  // unless the table serves as it is
  std::vector<int> labels_;
  std::vector<double> weights_;
  std::vector<std::size_t> quotas_;
  Split split_;
  std::vector<std::vector<Index>> fitting_;  // by class
};

}  // namespace

Spine_model run_paper_recipe(Training& training) { return Paper_recipe(training).run(); }

}  // namespace Gudhi::ext::spine

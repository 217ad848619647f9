// The default recipe. The manual's page on SPINE gives the reasons for each departure from the paper.

#include <cmath>

#include "common/src/numeric/product.h"
#include "common/src/runtime/errors.h"
#include "mapper/src/spine/model/embedding.h"
#include "mapper/src/spine/model/probabilities.h"
#include "mapper/src/spine/model/quotas.h"
#include "mapper/src/spine/phases/fitting.h"
#include "mapper/src/spine/phases/growth.h"
#include "mapper/src/spine/recipes/standard_settings.h"
#include "mapper/src/spine/recipes/standard_start.h"
#include "mapper/src/spine/recipes/training.h"

namespace Gudhi::ext::spine {
namespace {

// Whether a count of errors exceeds another by more than chance would.
bool is_clearly_worse(double errors, double others) {
  return errors - others > tuned.clear_deviations * std::sqrt(errors + others);
}

class Standard_recipe {
 public:
  explicit Standard_recipe(Training& training)
      : run_(training),
        data_(training.data),
        rows_(run_.random.permutation(run_.raw.rows())),
        split_(split_rows(data_, rows_,
                          std::min(rows_.size() / tuned.rows_per_validation_row, tuned.max_validation_rows),
                          Random(run_.random.bits()))),
        sample_size_(std::max(tuned.min_sample_rows, tuned.sample_rows_per_vertex * run_.budget)) {
    run_.result.embedding = standardising_embedding(run_.raw, run_.options.metric == Metric::euclidean, run_.job);
    embed();
    if (run_.options.metric == Metric::learnt) {
      standardise_within_classes(run_.result.embedding, data_, tuned.min_deviation_within, run_.job);
      embed();
    }
    const std::size_t size = rows_.size();
    visits_ = std::max({size, std::min(tuned.max_epochs * size, tuned.visits),
                        std::min(tuned.max_epochs_for_budget * size, tuned.visits_per_vertex * run_.budget)});
  }

  Spine_model run() {
    run_.job.begin("SPINE", 4 + tuned.growth_rounds);
    const Standard_start start(run_, rows_, split_.fitting);
    if (run_.options.metric == Metric::learnt && embedded_.cols() <= tuned.max_metric_dimension) learn_metric(start);
    run_.job.advance();
    run_.graphs = start.nerves();
    run_.end_phase("mapper");
    run_.graphs = start.skeletons();
    run_.freeze_betti_numbers();
    run_.end_phase("screening");
    run_.job.advance();
    fit_under_watch();
    run_.end_phase("fitting");
    run_.job.advance();
    for (std::size_t left = tuned.growth_rounds; left > 0; --left) {
      grow_by_need(left);
      if (left > 1) fit(run_.graphs, rows_, settings(scaled(visits_, tuned.growth_fit_share)));
      run_.job.advance();
    }
    run_.end_phase("growth");
    fit(run_.graphs, rows_, settings(visits_));
    run_.end_phase("final fitting");
    run_.job.advance();
    return run_.finish();
  }

 private:
  void embed() {
    embedded_ = Points();  // so that two copies of a large table are never held at once
    embedded_ = run_.result.embedding(run_.raw);
    require_coordinates(embedded_, "the standardised points");
    run_.data.points = embedded_;
  }

  // From 0 with few vertices, to 1 with so many that they could learn the rows by heart.
  double crowding() const {
    return std::min(1.0, std::sqrt(tuned.crowded_rows_per_vertex * static_cast<double>(run_.budget) /
                                   static_cast<double>(rows_.size())));
  }

  double by_crowding(Standard_settings::By_crowding setting) const {
    return std::lerp(setting.sparse, setting.crowded, crowding());
  }

  Fitting_settings settings(std::size_t visits) const {
    return {.visits = visits,
            .decay = tuned.decay,
            .rate = by_crowding(tuned.rate),
            .steepness = by_crowding(tuned.steepness),
            .block = run_.budget < tuned.large_block_budget ? tuned.small_block : tuned.large_block,
            .jitter = jitter_,
            .metric_steps = tuned.metric_steps};
  }

  void fit(Class_graphs& graphs, std::span<const Index> rows, const Fitting_settings& settings) {
    fit_vertices(graphs, data_, rows, settings, run_.random, run_.job);
  }

  double errors_in(std::span<const Margin> margins) const {
    return sum_of(margins.size(), [&](std::size_t i) {
      return margins[i].is_correct() ? 0 : data_.class_weights[margins[i].own.label];
    });
  }
  double held_out_errors(const Class_graphs& graphs) const {
    return errors_in(find_margins(graphs, data_, split_.validation, run_.job));
  }

  // A small model learns the map, which is kept unless the same model does clearly better without it on held-out rows.
  void learn_metric(const Standard_start& start) {
    const auto size =
        static_cast<std::size_t>(tuned.pilot_vertices_per_root * std::sqrt(static_cast<double>(rows_.size())));
    Class_graphs plain = start.plain_centers(std::min({run_.budget, size, tuned.max_pilot_vertices}));
    Class_graphs stretched = plain;
    Matrix<double> map = identity(embedded_.cols());
    Fitting_settings pilot = settings(std::min(scaled(visits_, tuned.pilot_fit_share), tuned.max_pilot_visits));
    pilot.block = tuned.small_block;
    fit(plain, split_.fitting, pilot);
    // With no error to mend, a map would only flatten the classes.
    if (errors_in(find_margins(plain, data_, at_most(sample_size_, rows_), run_.job)) == 0) return;
    pilot.map = &map;
    fit(stretched, split_.fitting, pilot);

    const Points images = product(take_rows(data_.points, split_.validation), map);
    const auto label_of = [&](Index i) { return data_.labels[split_.validation[i]]; };
    const auto margins = find_margins(stretched, images, first_indices(images.rows()), label_of, run_.job);
    if (is_clearly_worse(errors_in(margins), held_out_errors(plain))) return;
    run_.job.for_blocks(embedded_.rows(), 1024, [&](std::size_t begin, std::size_t end) {
      multiply(Points(embedded_.view().slice(begin, end)), map, embedded_[begin].data());
    });
    run_.result.embedding.map = std::move(map);
  }

  // The one fit that leaves rows out. They tell how long later fits may run, and how much noise their rows need.
  void fit_under_watch() {
    double fewest = held_out_errors(run_.graphs);
    std::size_t eighths = 0;
    Fitting_settings watched = settings(scaled(visits_, tuned.first_fit_share));
    watched.should_stop = [&] {
      const double errors = held_out_errors(run_.graphs);
      fewest = std::min(fewest, errors);
      ++eighths;
      return is_clearly_worse(errors, fewest);
    };
    fit(run_.graphs, split_.fitting, watched);
    visits_ = std::max(rows_.size(), visits_ * eighths / 8);

    const auto seen = find_margins(run_.graphs, data_, at_most(sample_size_, split_.fitting), run_.job);
    const auto unseen = find_margins(run_.graphs, data_, split_.validation, run_.job);
    run_.result.sharpness =
        calibrate_sharpness(run_.graphs, data_, unseen.empty() ? rows_ : split_.validation, run_.job);
    if (unseen.empty()) return;
    const double gap =
        errors_in(unseen) / static_cast<double>(unseen.size()) - errors_in(seen) / static_cast<double>(seen.size());
    std::vector<double> reaches;
    for (const Margin& margin : seen) reaches.push_back(margin.rival.foot.squared_distance);
    const double reach =
        std::sqrt(quantile_of(std::move(reaches), tuned.jitter_quantile) / static_cast<double>(embedded_.cols()));
    jitter_ = std::clamp(tuned.jitter_per_gap * gap, 0.0, tuned.max_jitter) * crowding() * reach;
  }

  // Gives one round's share of the missing vertices to the classes, by their loss on a fresh sample of the rows.
  void grow_by_need(std::size_t rounds_left) {
    run_.random.shuffle(rows_);
    const auto sample = at_most(sample_size_, rows_);
    std::vector<double> needs(run_.graphs.size());
    for (const Margin& margin : find_margins(run_.graphs, data_, sample, run_.job)) {
      needs[margin.own.label] += data_.class_weights[margin.own.label] * loss_of(margin, by_crowding(tuned.steepness));
    }
    const auto& limits = run_.fixed_quotas.empty() ? run_.class_sizes : run_.fixed_quotas;
    std::vector<std::size_t> room;
    std::size_t missing = run_.budget;
    for (const Class_graph& graph : run_.graphs) {
      room.push_back(limits[room.size()] - graph.vertices().rows());
      missing -= graph.vertices().rows();
    }
    const auto counts =
        apportion((missing + rounds_left - 1) / rounds_left, needs, std::vector<std::size_t>(room.size()), room);
    const auto members = data_.by_class(rows_);
    for (int c = 0; c < std::ssize(counts); ++c) {
      if (counts[c] == 0) continue;
      const auto rows = at_most(sample_size_ / 2, members[c]);
      run_.result.fallback_insertions += grow(run_.graphs, c, counts[c], data_.points, rows, rows, run_.job);
    }
  }

  Training& run_;
  const Training_set& data_;
  std::vector<Index> rows_;  // shuffled, so that any prefix is a sample
  Split split_;
  std::size_t sample_size_;  // the most rows that a change is measured on
  Points embedded_;
  std::size_t visits_ = 0;  // of the final fit
  double jitter_ = 0;
};

}  // namespace

Spine_model run_standard_recipe(Training& training) { return Standard_recipe(training).run(); }

}  // namespace Gudhi::ext::spine

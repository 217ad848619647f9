// The default recipe. The manual's page on SPINE gives the reasons for each departure from the paper.

#include <cmath>

#include "common/src/runtime/errors.h"
#include "mapper/src/spine/model/probabilities.h"
#include "mapper/src/spine/model/quotas.h"
#include "mapper/src/spine/phases/crossings.h"
#include "mapper/src/spine/phases/fitting.h"
#include "mapper/src/spine/phases/growth.h"
#include "mapper/src/spine/phases/jitter.h"
#include "mapper/src/spine/recipes/standard_map.h"
#include "mapper/src/spine/recipes/standard_pace.h"
#include "mapper/src/spine/recipes/standard_settings.h"
#include "mapper/src/spine/recipes/standard_space.h"
#include "mapper/src/spine/recipes/training.h"

namespace Gudhi::ext::spine {
namespace {

class Standard_recipe {
 public:
  explicit Standard_recipe(Training& training)
      : run_(training),
        data_(training.data),
        distinct_(run_.given, run_.random, run_.job),
        budget_(run_, distinct_),
        pace_(distinct_.weights, budget_.total, learns_metric()),
        rows_(run_.random.permutation(distinct_.size())),
        sample_size_(std::max(tuned.min_sample_rows, tuned.sample_rows_per_vertex * budget_.total)) {
    run_.data = {{}, distinct_.labels, run_.given.classes(), distinct_.weights};
    run_.table_rows = distinct_.rows;
    hold_out_rows();
  }

  Spine_model run() {
    run_.job.begin("SPINE", 4 + tuned.growth_rounds);
    run_.space.units = choose_units(run_, distinct_, rows_);
    const Standard_start start = learns_metric() ? learn_metric() : start_in(tuned.plain_directions);
    rarity_jitter_ = jitter_for_rarity(data_, rows_, tuned.jitter, run_.job);
    set_jitter(0);
    run_.job.advance();
    run_.graphs = start.nerves();
    run_.end_phase("mapper");
    run_.graphs = start.skeletons();
    offset_outvoted_classes();
    cut_crossings();
    run_.end_phase("screening");
    run_.job.advance();
    fit_under_watch();
    run_.end_phase("fitting");
    run_.job.advance();
    for (std::size_t left = tuned.growth_rounds; left > 0; --left) {
      grow_by_need(left);
      if (left > 1) fit(rows_, settings(scaled(visits_, tuned.growth_fit_share)));
      run_.job.advance();
    }
    cut_crossings();
    run_.end_phase("growth");
    fit(rows_, settings(visits_));
    budget_.pad(run_);
    run_.end_phase("final fitting");
    run_.job.advance();
    auto shares = class_shares(run_.graphs, data_, run_.given, distinct_, run_.job);
    Spine_model model = run_.finish();
    for (std::size_t c = 0; c < shares.size(); ++c) model.graphs[c].shares = std::move(shares[c]);
    return model;
  }

 private:
  bool learns_metric() const { return run_.options.metric == Metric::learnt; }

  // A shared point says nothing about rows to come, which will fall on it again.
  void hold_out_rows() {
    std::vector<Index> drawn = rows_;
    std::erase_if(drawn, [&](Index point) { return distinct_.is_shared(point); });
    const std::size_t count = std::min(drawn.size() / tuned.rows_per_validation_row, tuned.max_validation_rows);
    if (count > 0) split_.validation = split_rows(data_, drawn, count, Random(run_.random.bits())).validation;
    std::vector<bool> is_held_out(rows_.size());
    for (Index point : split_.validation) is_held_out[point] = true;
    split_.fitting = rows_;
    std::erase_if(split_.fitting, [&](Index point) { return is_held_out[point]; });
  }

  void set_points(Points points) {
    embedded_ = std::move(points);
    run_.data.points = embedded_;
    visits_ = pace_.final_visits(embedded_.cols());
  }

  // Moves into the subspace that has so many principal directions.
  Standard_start start_in(std::size_t directions) {
    run_.space.subspace = choose_subspace(run_, distinct_, split_, directions);
    run_.space.map = {};
    const Embedding embedding = run_.space.embedding();
    set_points(Embedder(embedding).images(run_.given.table, distinct_.rows, run_.job));
    require_coordinates(embedded_, "the standardised points");
    return {run_, budget_, rows_, split_.fitting};
  }

  // The held-out errors of the best constant answer.
  double errors_by_chance() const {
    double heaviest = 0;
    for (const auto& rows : data_.by_class(split_.validation)) heaviest = std::max(heaviest, data_.weight_of(rows));
    return data_.weight_of(split_.validation) - heaviest;
  }

  // At a low rank, unless that does poorly and a higher one clearly better.
  Standard_start learn_metric() {
    Standard_start low = start_in(tuned.learnt_directions);
    const double errors = run_pilot(low);
    if (run_.space.subspace.basis.rows() == 0 || errors <= tuned.poor_pilot_share * errors_by_chance()) return low;

    Fitting_space low_space = run_.space;
    Points low_points = std::move(embedded_);
    Standard_start high = start_in(tuned.most_directions);
    visits_ = pace_.final_visits(1);  // in full, since a faint signal takes long to find
    if (data_.is_worse(errors, run_pilot(high), split_.validation, tuned.clear_deviations)) return high;
    run_.space = std::move(low_space);
    set_points(std::move(low_points));
    return low;
  }

  // Puts such a class further from any point than the points are from each other.
  void offset_outvoted_classes() {
    const double squared_diameter = static_cast<double>(embedded_.cols()) * square(Box(embedded_).spread());
    for (std::size_t c = 0; c < data_.classes; ++c) {
      if (distinct_.is_outvoted[c]) run_.graphs[c].scale.squared_offset = 100 * (1 + squared_diameter);
    }
  }

  void cut_crossings() {
    cut_crossing_edges(run_.graphs, data_, at_most(sample_size_, rows_), run_.job);
    run_.freeze_betti_numbers();
  }

  Fitting_settings settings(std::size_t visits) const {
    Fitting_settings result = pace_.settings(visits, embedded_.cols());
    result.steepness *= softening_;
    result.jitter = jitter_;
    return result;
  }

  void fit(std::span<const Index> rows, const Fitting_settings& settings) {
    fit_vertices(run_.graphs, data_, rows, settings, run_.random, run_.job);
  }

  double held_out_errors(const Class_graphs& graphs) const {
    return errors_of(graphs, data_, split_.validation, run_.job);
  }

  double run_pilot(const Standard_start& start) {
    const auto vertices =
        static_cast<std::size_t>(tuned.pilot_vertices_per_root * std::sqrt(static_cast<double>(rows_.size())));
    Fitting_settings pilot = settings(std::min(scaled(visits_, tuned.pilot_fit_share), tuned.max_pilot_visits));
    pilot.block = tuned.small_block;
    return learn_map(run_, embedded_, start, split_, at_most(sample_size_, rows_),
                     std::min({budget_.total, vertices, tuned.max_pilot_vertices}), pilot);
  }

  // At least this much, and more for rare classes. A shared point is to be learnt by heart, and gets none.
  void set_jitter(double least) {
    jitter_.clear();
    if (least == 0 && std::ranges::max(rarity_jitter_) == 0) return;
    for (Index point = 0; point < distinct_.size(); ++point)
      jitter_.push_back(distinct_.is_shared(point) ? 0 : std::max(least, rarity_jitter_[data_.labels[point]]));
  }

  // The fit that leaves rows out. They tell how long later fits may run, how softly, and how much noise their rows
  // need.
  void fit_under_watch() {
    double fewest = held_out_errors(run_.graphs);
    std::size_t eighths = 0;
    Fitting_settings watched = settings(scaled(visits_, tuned.first_fit_share));
    watched.should_stop = [&] {
      const double errors = held_out_errors(run_.graphs);
      fewest = std::min(fewest, errors);
      ++eighths;
      return data_.is_worse(errors, fewest, split_.validation, tuned.clear_deviations);
    };
    const Class_graphs first = run_.graphs;
    fit(split_.fitting, watched);
    if (!soften(first, watched.visits)) visits_ = std::max(rows_.size(), visits_ * eighths / 8);
    const auto seen = at_most(sample_size_, split_.fitting);
    set_jitter(pace_.crowding() * jitter_for_gap(run_.graphs, data_, seen, split_.validation, tuned.jitter, run_.job));
    calibrate();
  }

  // Where classes overlap, a steep sigmoid chases single rows. This fits the first graphs again under ever softer ones,
  // for as long as the held-out rows fare better, and returns whether any was taken.
  bool soften(const Class_graphs& first, std::size_t visits) {
    double fewest = held_out_errors(run_.graphs);
    if (fewest < std::max(tuned.overlap_errors, tuned.overlap_share * data_.weight_of(split_.validation))) return false;
    for (std::size_t step = 0; step < tuned.softening_steps; ++step) {
      Fitting_settings softer = settings(visits);
      softer.steepness *= tuned.softening;
      Class_graphs graphs = first;
      fit_vertices(graphs, data_, split_.fitting, softer, run_.random, run_.job);
      const double errors = held_out_errors(graphs);
      if (!data_.is_worse(fewest, errors, split_.validation, tuned.softening_deviations)) break;
      fewest = errors;
      softening_ *= tuned.softening;
      run_.graphs = std::move(graphs);
    }
    return softening_ < 1;
  }

  void calibrate() {
    const auto rows = at_most(max_calibration_rows, split_.validation.empty() ? rows_ : split_.validation);
    const auto heights = learns_metric() ? std::vector<double>()
                                         : run_.space.squared_heights(run_.given.table, take(distinct_.rows, rows));
    run_.result.sharpness = calibrate_sharpness(run_.graphs, data_, rows, run_.job, heights);
  }

  // Gives one round's share of the missing vertices to the classes, by their loss on a fresh sample of the rows.
  void grow_by_need(std::size_t rounds_left) {
    run_.random.shuffle(rows_);
    const auto sample = at_most(sample_size_, rows_);
    const double steepness = pace_.settings(visits_, embedded_.cols()).steepness;
    std::vector<double> needs(run_.graphs.size());
    const auto margins = find_margins(run_.graphs, data_, sample, run_.job);
    for (std::size_t i = 0; i < sample.size(); ++i) {
      const double loss = tuned.least_loss + loss_of(margins[i], steepness);
      needs[margins[i].own.label] += data_.weights[sample[i]] * loss;
    }
    std::vector<std::size_t> room;
    std::size_t missing = budget_.total;
    for (const Class_graph& graph : run_.graphs) {
      room.push_back(budget_.most[room.size()] - graph.vertices().rows());
      missing -= graph.vertices().rows();
    }
    const auto counts = apportion((missing + rounds_left - 1) / rounds_left, needs,
                                  std::vector<std::size_t>(room.size()), room, run_.random);
    const auto members = data_.by_class(rows_);
    for (int c = 0; c < std::ssize(counts); ++c) {
      if (counts[c] == 0) continue;
      const auto rows = at_most(sample_size_ / 2, members[c]);
      run_.result.fallback_insertions += grow(run_.graphs, c, counts[c], data_, rows, rows, run_.job);
    }
  }

  Training& run_;
  const Training_set& data_;
  Distinct_rows distinct_;
  Standard_budget budget_;
  Standard_pace pace_;
  std::vector<Index> rows_;  // shuffled, so that any prefix is a sample
  Split split_;
  std::size_t sample_size_;  // the most rows that a change is measured on
  Points embedded_;
  std::size_t visits_ = 0;             // of the final fit
  double softening_ = 1;               // a factor on the sigmoid's steepness
  std::vector<double> rarity_jitter_;  // for each class
  std::vector<double> jitter_;         // for each point, or none
};

}  // namespace

Spine_model run_standard_recipe(Training& training) { return Standard_recipe(training).run(); }

}  // namespace Gudhi::ext::spine

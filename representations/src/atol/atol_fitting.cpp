#include <gudhi_ext/atol_fitting.h>

#include "common/src/kmeans/lloyd.h"
#include "common/src/kmeans/sketch.h"
#include "representations/src/atol/calibration.h"
#include "representations/src/atol/checked_measure.h"
#include "representations/src/atol/diameter.h"
#include "representations/src/atol/option_checks.h"

namespace Gudhi::ext {
namespace {

using Need = Atol_round::Need;
using Question = Atol_round::Question;

// None if that is all of them.
std::vector<bool> choose_samples(std::size_t samples, const Atol_options& options) {
  const double share = std::round(options.calibration_fraction * static_cast<double>(samples));
  const std::size_t count = std::max<std::size_t>(1, static_cast<std::size_t>(share));
  if (count == samples) return {};
  std::vector<bool> chosen(samples);
  const std::vector<Index> order = Random(options.seed).permutation(samples);
  for (Index sample : at_most(count, order)) chosen[sample] = true;
  return chosen;
}

Question sketch_for(const Atol_options& options, std::size_t position, bool is_for_all) {
  return {Need::sketch, is_for_all, options.quantiser == Quantiser::custom ? 0 : n_centers_at(options, position)};
}

Points as_points(Point point) { return Points(Points_view(point.data(), point.empty() ? 0 : 1, point.size())); }

// MacQueen's pass shuffles whole measures, and those of a thinned sketch each come from one stretch of the samples.
std::vector<Measure> point_by_point(const Sketch& sketch) {
  std::vector<Measure> singletons;
  for (const Measure& measure : sketch.measures) {
    for (std::size_t i = 0; i < measure.size(); ++i) singletons.push_back(point_of(measure, i));
  }
  return singletons;
}

void answer(const Question& question, Column column, Sketch& sketch, Cell_sums& sums, Job& job) {
  if (question.need == Need::sketch) {
    sketch = {question.n_centers, std::move(column.measures)};
    return;
  }
  const Pool pool(column.measures, column.dimension);
  if (question.need == Need::cell_sums) {
    sums = cell_sums(pool, question.centers, job);
  } else if (question.need == Need::farthest_point) {
    sketch.measures.emplace_back(as_points(farthest_from(question.centers[0], pool, job).point));
  } else {
    sketch.measures.emplace_back(points_beyond(question.centers[0], question.radius, pool, job));
  }
}

// Its sketches view the samples, and are not thinned.
Summary view_summary(const Atol_round& round, const Samples& part, std::size_t first, Job& job) {
  const std::size_t positions = round.questions.size();
  check_positions(part, positions);
  check_has_weights(part, round.weighing);
  require(round.chosen.empty() || first + part.rows() <= round.chosen.size(), "this part ends at sample ",
          first + part.rows(), ", but the fit was begun for ", round.chosen.size());
  Summary summary{part.rows(), std::vector<Sketch>(positions), std::vector(positions, Cell_sums(0, 0))};
  for (std::size_t position = 0; position < positions; ++position) {
    const Question& question = round.questions[position];
    if (question.need == Need::nothing) continue;
    Column column = column_of(part, position, question.centers.cols(), round.weighing, job);
    if (!question.is_for_all) {
      std::vector<Index> rows = first_indices(part.rows());
      std::erase_if(rows, [&](Index row) { return !round.chosen.at(first + row); });
      column.measures = take(column.measures, rows);
    }
    answer(question, std::move(column), summary.sketches[position], summary.sums[position], job);
  }
  return summary;
}

}  // namespace

Summary Atol_round::summarise(const Samples& part, std::size_t first, const Execution& execution) const {
  Job job(execution);
  return detached(view_summary(*this, part, first, job), job);
}

Atol_fitting::Atol_fitting(Atol_options options, std::size_t samples, std::size_t positions)
    : options_(std::move(options)), samples_(samples), positions_(positions) {
  check_options(options_);
  check_fit(samples, positions, options_);
  round_.weighing = {.weighting = options_.weighting,
                     .persistence_power = options_.persistence_power,
                     .custom_weighting = options_.custom_weighting,
                     .needs_weights = options_.needs_weights};
  round_.chosen = choose_samples(samples, options_);
  for (std::size_t position = 0; position < positions; ++position)
    round_.questions.push_back(sketch_for(options_, position, round_.chosen.empty()));
}

bool Atol_fitting::is_done() const {
  return std::ranges::all_of(round_.questions, [](const Question& question) { return question.need == Need::nothing; });
}

void Atol_fitting::advance(const Summary& total, const Execution& execution) {
  const std::size_t positions = positions_.size();
  require(total.samples == samples_, "the parts hold ", total.samples, " samples, but the fit was begun for ",
          samples_);
  require(total.sketches.size() == positions && total.sums.size() == positions, "this summary is not of this fit");
  Job job(execution);
  const auto advance_position = [&](std::size_t position) {
    const Need need = round_.questions[position].need;
    if (need == Need::sketch) {
      start(position, total.sketches[position], job);
    } else if (need == Need::cell_sums) {
      step(position, total.sums[position], job);
    } else if (need != Need::nothing) {
      widen(position, total.sketches[position], job);
    }
    job.advance();
  };
  job.begin("calibration", positions);
  job.for_each(positions, advance_position, options_.quantiser != Quantiser::custom && positions >= 4 * job.threads());
}

void Atol_fitting::start(std::size_t position, const Sketch& sketch, Job& job) {
  Position& state = positions_[position] = {{}, sketch.is_thinned ? sketch : Sketch()};
  const Pool pool = pool_of(sketch);
  const bool needs_steps = sketch.is_thinned && options_.quantiser == Quantiser::lloyd && options_.max_iterations > 0;
  if (options_.quantiser == Quantiser::macqueen) {
    std::vector<Measure> measures = sketch.is_thinned ? point_by_point(sketch) : sketch.measures;
    state.codebook = calibrate_further({}, std::move(measures), pool.dimension(), options_, position, job);
  } else {
    // Steps on a sample could lead given centres to another minimum than steps on all the points do.
    Atol_options for_start = options_;
    if (needs_steps && !options_.given_centers.empty()) for_start.max_iterations = 0;
    state.codebook = place_centers(pool, for_start, position, job);
    if (needs_steps && state.codebook.centers.rows() > 0) {
      Question& question = round_.questions[position];
      question = {Need::cell_sums, question.is_for_all, 0, state.codebook.centers};
      return;
    }
    finish_codebook(state.codebook, pool, options_, position, job);
  }
  state.has_only_infinite_points =
      state.codebook.centers.rows() == 0 && std::ranges::any_of(sketch.measures, has_infinite_point);
  conclude(position, job);
}

void Atol_fitting::step(std::size_t position, const Cell_sums& sums, Job& job) {
  Position& state = positions_[position];
  Points& centers = round_.questions[position].centers;
  const bool has_settled = sums.move(centers, options_.tolerance);
  if (!has_settled && ++state.steps < options_.max_iterations) return;
  state.codebook.centers = centers;
  finish_codebook(state.codebook, pool_of(state.sketch), options_, position, job);
  conclude(position, job);
}

// The sketch's diameter is only a lower bound. One round finds the rim, and the next the points that could exceed it.
void Atol_fitting::widen(std::size_t position, const Sketch& outer, Job& job) {
  Position& state = positions_[position];
  Question& question = round_.questions[position];
  std::ranges::copy(outer.measures, std::back_inserter(state.sketch.measures));
  const Pool pool = pool_of(state.sketch);
  finish_codebook(state.codebook, pool, options_, position, job);
  question.radius = least_radius(state.codebook.diameter, farthest_from(question.centers[0], pool, job));
  question.need = question.need == Need::farthest_point ? Need::outer_points : Need::nothing;
}

// Asks for whatever a finished codebook still lacks.
void Atol_fitting::conclude(std::size_t position, Job& job) {
  const Position& state = positions_[position];
  Question& question = round_.questions[position];
  // Where points are rare, a share of the samples may hold too few.
  const std::size_t enough = options_.quantiser == Quantiser::grid ? 1 : state.codebook.columns;
  if (state.codebook.centers.rows() < enough && !question.is_for_all) {
    question = sketch_for(options_, position, true);
  } else if (state.sketch.is_thinned && state.codebook.diameter > 0) {
    const std::vector<double> middle = pool_of(state.sketch).moments(job).box.middle();
    question = {Need::farthest_point, question.is_for_all, 0, as_points(middle)};
  } else {
    question = {Need::nothing};
  }
}

Atol Atol_fitting::model() const {
  if (!is_done()) throw std::logic_error("this Atol_fitting is not done yet");
  std::vector<Codebook> codebooks;
  for (const Position& position : positions_) codebooks.push_back(position.codebook);
  const auto has_centers = [](const Codebook& codebook) { return codebook.centers.rows() > 0; };
  // Every feature would be 0, though the samples are not empty.
  if (std::ranges::none_of(codebooks, has_centers) &&
      std::ranges::any_of(positions_, &Position::has_only_infinite_points)) {
    reject(
        "the samples' only points are infinite, and those add to no feature; to use essential classes, give their "
        "births as measures of their own, as as_diagrams(X, essential=True) does in Python");
  }
  return {options_, std::move(codebooks)};
}

Atol& Atol::fit(const Samples& samples, const Execution& execution) {
  Atol_fitting fitting(options_, samples.rows(), samples.cols());
  Job job(execution);
  while (!fitting.is_done()) fitting.advance(view_summary(fitting.round(), samples, 0, job), execution);
  return *this = fitting.model();
}

}  // namespace Gudhi::ext

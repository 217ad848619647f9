#include "mapper/src/spine/recipes/standard_space.h"

#include "common/src/search/neighbour_lists.h"
#include "mapper/src/spine/model/quotas.h"
#include "mapper/src/spine/phases/directions.h"
#include "mapper/src/spine/phases/units.h"
#include "mapper/src/spine/recipes/standard_settings.h"

namespace Gudhi::ext::spine {
namespace {

// Compares units by the neighbours that they give the rows of a sample, each of which is held out in turn.
class Units_trial {
 public:
  Units_trial(Training& training, const Distinct_rows& distinct, std::span<const Index> points, Embedding first)
      : run_(training), seed_(training.random.bits()), best_(std::move(first)) {
    const auto members = run_.data.by_class(points);
    std::vector<double> claims;
    std::vector<std::size_t> sizes;
    for (const auto& own : members) {
      claims.push_back(std::sqrt(run_.data.weight_of(own)));
      sizes.push_back(own.size());
    }
    const auto quotas = apportion(tuned.trial_rows, claims, std::vector<std::size_t>(sizes.size()), sizes, run_.random);
    std::vector<std::size_t> taken(sizes.size());
    for (Index point : points) {
      const int label = distinct.labels[point];
      if (taken[label]++ >= quotas[label]) continue;
      rows_.push_back(distinct.rows[point]);
      labels_.push_back(label);
      weights_.push_back(distinct.weights[point] * static_cast<double>(sizes[label]) /
                         static_cast<double>(quotas[label]));
    }
    normalise(weights_);
    best_errors_ = errors_under(best_);
  }

  // Takes these units if they are clearly better than the best so far.
  void offer(Embedding units) {
    const std::vector<double> errors = errors_under(units);
    const auto gain = [&](std::size_t i) { return weights_[i] * (best_errors_[i] - errors[i]); };
    const double total = sum_of(errors.size(), gain);
    const double deviation = std::sqrt(sum_of(errors.size(), [&](std::size_t i) { return square(gain(i)); }));
    if (total <= tuned.trial_deviations * deviation + tuned.min_trial_gain * static_cast<double>(errors.size())) return;
    best_ = std::move(units);
    best_errors_ = errors;
  }

  const Embedding& best() const { return best_; }

 private:
  Points images_under(const Embedding& units) const {
    const Embedder embedder(units);
    if (units.origin.size() <= tuned.learnt_directions) return embedder.images(run_.given.table, rows_);
    const Centred_rows rows(embedder.scaled(run_.given.table, rows_), run_.job);
    Random random(seed_);
    return rows.times(principal_directions(rows, tuned.learnt_directions, 1, random).vectors);
  }

  // For each row, the share of its neighbours that are of another class.
  std::vector<double> errors_under(const Embedding& units) const {
    const std::size_t count = std::min(tuned.trial_neighbours, rows_.size() - 1);
    const Neighbour_lists lists = nearest_neighbours(Kd_tree(images_under(units), run_.job), count + 1, run_.job);
    std::vector<double> errors(rows_.size());
    for (std::size_t i = 0; i < errors.size(); ++i) {
      for (const Neighbour& other : lists[i])
        errors[i] += labels_[other.point()] == labels_[i] ? 0 : 1 / static_cast<double>(count);
    }
    return errors;
  }

  Training& run_;
  std::uint64_t seed_;
  std::vector<Index> rows_;
  std::vector<int> labels_;
  std::vector<double> weights_;
  Embedding best_;
  std::vector<double> best_errors_;
};

}  // namespace

Embedding choose_units(Training& training, const Distinct_rows& distinct, std::span<const Index> points) {
  const auto columns =
      survey_columns(training.given.table, distinct.rows, distinct.labels, training.data.classes, training.job);
  if (training.options.metric == Metric::euclidean) return euclidean_units(columns);
  if (training.options.metric == Metric::standardised) return standardised_units(columns);
  Units_trial trial(training, distinct, points, starting_units(columns, Start::standardised));
  trial.offer(starting_units(columns, Start::raw));
  trial.offer(starting_units(columns, Start::normalised));
  if (Embedding weighed = trial.best(); weigh_by_relevance(weighed, columns)) trial.offer(std::move(weighed));
  return trial.best();
}

Subspace choose_subspace(Training& training, const Distinct_rows& distinct, const Split& split, std::size_t count) {
  const Table& table = training.given.table;
  const std::size_t classes = training.data.classes;
  if (table.cols() < count + std::min(classes, max_class_directions)) return {};

  const Embedder embedder(training.space.units);
  const std::size_t row_size = table.dense() ? table.cols() : 1 + table.sparse()->values.size() / table.rows();
  const auto sample_of = [&](std::span<const Index> part) {
    part = at_most(std::max(tuned.trial_rows, tuned.max_subspace_values / row_size), part);
    return Labelled_rows{embedder.scaled(table, take(distinct.rows, part)), take(distinct.labels, part)};
  };
  return telling_subspace(sample_of(split.fitting), sample_of(split.validation), classes, count, training.random,
                          training.job);
}

}  // namespace Gudhi::ext::spine

#include <gudhi_ext/spine.h>

#include "common/src/runtime/errors.h"
#include "mapper/src/spine/recipes/training.h"

namespace Gudhi::ext {

Matrix<double> accuracy_by_budget(Points_view points, std::span<const int> labels, std::span<const Budget> budgets,
                                  const Spine_options& options, std::size_t folds, const Execution& execution) {
  Job job(execution);
  Spine_options unsized = options;
  unsized.budget = {};
  spine::Training whole(points, labels, unsized, job);
  require(folds >= 2 && folds <= std::ranges::max(whole.class_sizes), "the number of folds must be between 2 and ",
          std::ranges::max(whole.class_sizes), ", the size of the largest class; got ", folds);

  // A class's only row is never held out.
  std::vector<std::size_t> fold_of(points.rows(), folds);
  std::size_t dealt = 0;
  for (const auto& rows : whole.data.by_class(whole.random.permutation(points.rows()))) {
    for (Index row : rows) fold_of[row] = rows.size() > 1 ? dealt++ % folds : folds;
  }

  Matrix<double> accuracies(budgets.size(), folds);
  const Execution inner{1, [&](const Progress&) { job.poll(); }};
  const auto score = [&](std::size_t number) {
    std::vector<Index> kept, held_out;
    std::vector<int> kept_labels;
    for (Index row = 0; row < points.rows(); ++row) (fold_of[row] == number % folds ? held_out : kept).push_back(row);
    for (Index row : kept) kept_labels.push_back(labels[row]);
    Spine_options sized = options;
    sized.budget = budgets[number / folds];
    sized.on_phase = nullptr;
    const std::vector<int> predicted = Spine_classifier(sized)
                                           .fit(take_rows(points, kept), kept_labels, inner)
                                           .predict(take_rows(points, held_out), options.reading, inner);
    const auto is_right = [&](std::size_t i) { return predicted[i] == labels[held_out[i]] ? 1.0 : 0.0; };
    accuracies.values()[number] = sum_of(held_out.size(), is_right) / static_cast<double>(held_out.size());
    job.advance();
  };
  job.begin("budgets", accuracies.values().size());
  job.for_each(accuracies.values().size(), score, !options.lens);
  return accuracies;
}

}  // namespace Gudhi::ext

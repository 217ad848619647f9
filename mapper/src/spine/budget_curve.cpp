#include <gudhi_ext/spine.h>

#include "common/src/containers/table_rows.h"
#include "common/src/runtime/errors.h"
#include "common/src/runtime/random.h"
#include "mapper/src/spine/model/labelled_table.h"

namespace Gudhi::ext {

Matrix<double> accuracy_by_budget(const Table& points, std::span<const int> labels, std::span<const Budget> budgets,
                                  const Spine_options& options, std::size_t folds, const Execution& execution) {
  Job job(execution);
  const spine::Labelled_table whole(points, labels, {}, options.class_weights);
  require(folds >= 2 && folds <= std::ranges::max(whole.class_sizes), "the number of folds must be between 2 and ",
          std::ranges::max(whole.class_sizes), ", the size of the largest class; got ", folds);

  // A class's only row is never held out.
  std::vector<std::size_t> fold_of(points.rows(), folds);
  std::size_t dealt = 0;
  std::vector<Index> order = Random(options.seed).permutation(points.rows());
  std::ranges::stable_sort(order, {}, [&](Index row) { return labels[row]; });
  for (Index row : order) fold_of[row] = whole.class_sizes[labels[row]] > 1 ? dealt++ % folds : folds;

  Matrix<double> accuracies(budgets.size(), folds);
  const Execution inner{1, [&](const Progress&) { job.poll(); }};
  const auto score = [&](std::size_t number) {
    std::vector<double> weights(points.rows(), 1);
    std::vector<Index> held_out = first_indices(points.rows());
    std::erase_if(held_out, [&](Index row) { return fold_of[row] != number % folds; });
    for (Index row : held_out) weights[row] = 0;
    Spine_options sized = options;
    sized.budget = budgets[number / folds];
    sized.on_phase = nullptr;
    const std::vector<int> predicted =
        Spine_classifier(sized).fit(points, labels, inner, weights).predict(points, options.reading, inner);
    const auto is_right = [&](std::size_t i) { return predicted[held_out[i]] == labels[held_out[i]] ? 1.0 : 0.0; };
    accuracies.values()[number] = sum_of(held_out.size(), is_right) / static_cast<double>(held_out.size());
    job.advance();
  };
  job.begin("budgets", accuracies.values().size());
  job.for_each(accuracies.values().size(), score, !options.lens);
  return accuracies;
}

}  // namespace Gudhi::ext

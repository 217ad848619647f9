#pragma once

#include "mapper/src/spine/model/matching.h"
#include "mapper/src/spine/model/training_set.h"

namespace Gudhi::ext::spine {

// What the recipes share: the state of one fit, and its phases.
struct Training {
  Training(Points_view raw, std::span<const int> labels, const Spine_options& options, Job& job);

  // The caller's lens on some rows.
  std::vector<double> own_lens(std::span<const Index> rows) const;
  // What a message calls a class.
  std::string title_of(std::size_t label) const;
  void freeze_betti_numbers();
  void end_phase(std::string_view name) const;
  Spine_model finish();

  const Spine_options& options;
  Job& job;
  Points_view raw;
  Training_set data;  // in the embedding
  std::vector<std::size_t> class_sizes;
  std::size_t budget = 0;
  std::vector<std::size_t> fixed_quotas;  // if the budget is per class
  Random random;
  Class_graphs graphs;
  Spine_model result;

 private:
  std::vector<Spine_graph> public_graphs() const;
  void settle_budget();

  std::vector<Betti_numbers> frozen_;
};

Spine_model run_paper_recipe(Training& training);
Spine_model run_standard_recipe(Training& training);

}  // namespace Gudhi::ext::spine

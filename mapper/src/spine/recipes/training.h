#pragma once

#include "mapper/src/spine/model/fitting_space.h"
#include "mapper/src/spine/model/labelled_table.h"
#include "mapper/src/spine/model/matching.h"

namespace Gudhi::ext::spine {

// What the recipes share: the state of one fit, and its phases.
struct Training {
  Training(const Labelled_table& given, const Spine_options& options, Job& job);

  // Checks the caller's budget, or takes this one.
  void settle_budget(std::size_t by_default);
  // The caller's lens on some rows of the data.
  std::vector<double> own_lens(std::span<const Index> rows) const;
  // What a message calls a class.
  std::string title_of(std::size_t label) const;
  void freeze_betti_numbers();
  void end_phase(std::string_view name) const;
  Spine_model finish();

  const Labelled_table& given;
  const Spine_options& options;
  Job& job;
  Fitting_space space;
  Training_set data{};                // in that space; the recipe owns it
  std::span<const Index> table_rows;  // where in the table each of its rows comes from
  std::size_t budget = 0;
  std::vector<std::size_t> fixed_quotas;  // if the budget is per class
  Random random;
  Class_graphs graphs;
  Spine_model result;

 private:
  std::vector<Spine_graph> public_graphs() const;

  std::vector<Betti_numbers> frozen_;
};

// The budget that a number of rows suggests: twice its root, but at most half of it.
double budget_for(double rows);

Spine_model run_paper_recipe(Training& training);
Spine_model run_standard_recipe(Training& training);

}  // namespace Gudhi::ext::spine

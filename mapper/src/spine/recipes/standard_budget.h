#pragma once

#include "mapper/src/spine/model/distinct_rows.h"
#include "mapper/src/spine/recipes/training.h"

namespace Gudhi::ext::spine {

// The default recipe's budget. A class has no use for more vertices than it has distinct points, so the fit works with
// no more, and any others that the caller asked for are added last.
struct Standard_budget {
  // Settles the training's budget too.
  Standard_budget(Training& training, const Distinct_rows& distinct);

  // Doubles vertices until the graphs have the caller's budget.
  void pad(Training& training) const;

  std::size_t total = 0;
  std::vector<std::size_t> most;  // for each class
  bool is_per_class = false;      // then each class gets its most
};

}  // namespace Gudhi::ext::spine

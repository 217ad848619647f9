#pragma once

#include "mapper/src/spine/phases/fitting.h"

namespace Gudhi::ext::spine {

// How long the default recipe's fits run and how they step, from the sizes of the data and of the budget.
class Standard_pace {
 public:
  Standard_pace(std::span<const double> weights, std::size_t budget, bool learns_scales);

  // From 0 with few vertices, to 1 with so many that they could learn the rows by heart.
  double crowding() const { return crowding_; }
  // The length of the final fit, in a space of this dimension.
  std::size_t final_visits(std::size_t dimension) const;
  // For a fit of this length in such a space, with no jitter.
  Fitting_settings settings(std::size_t visits, std::size_t dimension) const;

 private:
  std::size_t rows_, budget_;
  bool learns_scales_;
  double crowding_;
};

}  // namespace Gudhi::ext::spine

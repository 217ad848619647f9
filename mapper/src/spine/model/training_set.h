#pragma once

#include <gudhi_ext/matrix.h>

#include "common/src/runtime/random.h"

namespace Gudhi::ext::spine {

// Labelled points. Every phase works on a list of its rows.
struct Training_set {
  Points_view points;
  std::span<const int> labels;
  std::vector<double> class_weights;  // one a class, with a mean of 1 over the rows

  std::size_t classes() const { return class_weights.size(); }
  double weight_of(Index row) const { return class_weights[labels[row]]; }
  // The rows of each class, in the given order.
  std::vector<std::vector<Index>> by_class(std::span<const Index> rows) const;
};

struct Split {
  std::vector<Index> fitting, validation;
};

// A stratified shuffle split with this many validation rows.
Split split_rows(const Training_set& data, std::span<const Index> rows, std::size_t validation_size, Random random);

}  // namespace Gudhi::ext::spine

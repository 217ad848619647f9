#pragma once

#include <gudhi_ext/matrix.h>

#include "common/src/runtime/random.h"

namespace Gudhi::ext::spine {

// Labelled points. Every phase works on a list of its rows.
struct Training_set {
  Points_view points;
  std::span<const int> labels;
  std::size_t classes;
  std::span<const double> weights;  // what an error on each row costs, with a mean of 1

  double weight_of(std::span<const Index> rows) const;
  // Whether one weight of errors on these rows exceeds another by more than so many deviations of chance.
  bool is_worse(double errors, double others, std::span<const Index> rows, double deviations) const;
  // The rows of each class, in the given order.
  std::vector<std::vector<Index>> by_class(std::span<const Index> rows) const;
};

// Scales weights, which are not all 0, to a mean of 1.
void normalise(std::span<double> weights);

struct Split {
  std::vector<Index> fitting, validation;
};

// A stratified shuffle split with this many validation rows.
Split split_rows(const Training_set& data, std::span<const Index> rows, std::size_t validation_size, Random random);

}  // namespace Gudhi::ext::spine

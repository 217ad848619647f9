#pragma once

#include <gudhi_ext/table.h>

namespace Gudhi::ext::spine {

// What a fit is given, checked.
struct Labelled_table {
  Labelled_table(const Table& table, std::span<const int> labels, std::span<const double> sample_weights,
                 std::span<const double> class_weights);

  std::size_t classes() const { return class_sizes.size(); }
  double sample_weight(Index row) const { return sample_weights.empty() ? 1 : sample_weights[row]; }
  // What an error on the row costs.
  double cost(Index row) const { return sample_weight(row) * class_weights[labels[row]]; }

  Table table;
  std::span<const int> labels;
  std::span<const double> sample_weights;  // or none
  std::vector<double> class_weights;
  std::vector<Index> rows;               // those whose sample weight is not 0
  std::vector<std::size_t> class_sizes;  // among them
};

}  // namespace Gudhi::ext::spine

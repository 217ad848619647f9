#include "mapper/src/spine/model/labelled_table.h"

#include "common/src/containers/table_rows.h"
#include "common/src/runtime/errors.h"

namespace Gudhi::ext::spine {
namespace {

void require_weights(std::span<const double> weights, const char* name) {
  for (double weight : weights) {
    require(weight >= 0 && weight <= max_coordinate, name, " weights must be finite and not negative; got ", weight);
  }
}

std::vector<std::size_t> count_classes(std::span<const int> labels, std::span<const Index> rows) {
  std::vector<std::size_t> sizes;
  for (Index row : rows) {
    require(labels[row] >= 0 && labels[row] < std::ssize(labels),
            "classes must be numbered from 0, with no gaps; got the label ", labels[row]);
    sizes.resize(std::max<std::size_t>(sizes.size(), labels[row] + 1));
    ++sizes[labels[row]];
  }
  const auto gap = std::ranges::find(sizes, 0U);
  require(gap == sizes.end(), "classes must be numbered from 0, with no gaps; no row with weight has the label ",
          gap - sizes.begin());
  require(sizes.size() >= 2, "SPINE needs at least 2 classes, but the data has only one class");
  return sizes;
}

}  // namespace

Labelled_table::Labelled_table(const Table& table, std::span<const int> labels, std::span<const double> sample_weights,
                               std::span<const double> class_weights)
    : table(table),
      labels(labels),
      sample_weights(sample_weights),
      class_weights(class_weights.begin(), class_weights.end()) {
  require_table(table);
  require(labels.size() == table.rows(), "got ", labels.size(), " labels for ", table.rows(), " rows");
  require(sample_weights.empty() || sample_weights.size() == table.rows(), "got ", sample_weights.size(),
          " sample weights for ", table.rows(), " rows");
  require_weights(sample_weights, "sample");
  rows = first_indices(table.rows());
  std::erase_if(rows, [&](Index row) { return sample_weight(row) == 0; });
  require(!rows.empty(), "the sample weights are all zero");
  class_sizes = count_classes(labels, rows);

  if (class_weights.empty()) this->class_weights.assign(classes(), 1);
  require(this->class_weights.size() == classes(), "got ", class_weights.size(), " class weights for ", classes(),
          " classes");
  require_weights(class_weights, "class");
  require(std::ranges::any_of(rows, [&](Index row) { return cost(row) > 0; }), "the class weights are all zero");
}

}  // namespace Gudhi::ext::spine

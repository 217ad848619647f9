#pragma once

#include <gudhi_ext/mapper.h>

#include "bindings/tables.h"

namespace Gudhi::ext::python {

// Holds the rows that Mapper works on.
class Held_cloud {
 public:
  Held_cloud(const py::object& rows, Distance distance) : rows_(rows), distance_(distance) {}

  Cloud cloud() const {
    return std::visit([&](const auto& view) { return Cloud(view, distance_); }, rows_.view().view);
  }

  // None, or a Python function of a patch's points or, if they are sparse, of its row numbers.
  void set_clusterer(Mapper_options& options, const py::object& clusterer) const {
    if (clusterer.is_none()) return;
    if (rows_.view().sparse() != nullptr) {
      options.row_clusterer = with_gil(clusterer, &vector_from<int>);
    } else {
      options.clusterer = with_gil(clusterer, &vector_from<int>);
    }
  }

 private:
  Held_table rows_;
  Distance distance_;
};

}  // namespace Gudhi::ext::python

#pragma once

#include "mapper/src/spine/model/matching.h"

namespace Gudhi::ext::spine {

// Inserts `count` vertices into one class, each on the cell that carries the most weight of misclassified `validation`
// rows. While there are none, it takes the cell that represents the `fitting` rows worst; those insertions are counted.
std::size_t grow(Class_graphs& graphs, int label, std::size_t count, const Training_set& data,
                 std::span<const Index> validation, std::span<const Index> fitting, Job& job);

}  // namespace Gudhi::ext::spine

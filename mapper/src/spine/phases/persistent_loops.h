#pragma once

#include "mapper/src/spine/phases/class_nerve.h"

namespace Gudhi::ext::spine {

// An edge that closes a loop of a class, or joins two of its components, and the width of the hole or the gap.
struct Persistent_edge {
  double persistence;
  Edge ends;
  auto operator<=>(const Persistent_edge&) const = default;
};

// For each real loop of a nerve, the edge that closes it when the edges come in their order. With the spanning forest
// of that order, they make a graph of the class's shape (compare Kurlin's homologically persistent skeleton).
//
// Among cells that fill a region, chance leaves holes with four, five or six sides. Joining the cells that are two
// edges apart fills those, so a loop is real if it outlasts that.
std::vector<Persistent_edge> persistent_loops(const Cell_graph& nerve, Job& job);

}  // namespace Gudhi::ext::spine

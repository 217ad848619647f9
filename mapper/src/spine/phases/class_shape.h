#pragma once

#include "mapper/src/spine/phases/persistent_loops.h"

namespace Gudhi::ext::spine {

// The components and real loops of a class's nerve, as a spanning forest and one more edge for each loop.
class Class_shape {
 public:
  // Components with fewer than `min_mass` rows are left out, the largest aside.
  Class_shape(const Cell_graph& nerve, double min_mass, Job& job);

  // The fewest vertices that show all of it.
  std::size_t min_size() const;
  // A graph of the shape with at most this many vertices. If those are too few, the least persistent features go.
  Cell_graph at_most(std::size_t size) const;

 private:
  Cell_graph forest_;
  std::vector<Persistent_edge> loops_;  // the least persistent first
  std::vector<Persistent_edge> gaps_;   // likewise: the edges that would join the components, by single linkage
};

}  // namespace Gudhi::ext::spine

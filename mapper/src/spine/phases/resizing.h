// Graphs with fewer or more vertices, and the same components and loops.
#pragma once

#include "mapper/src/spine/phases/class_nerve.h"

namespace Gudhi::ext::spine {

// Contracts edges, the cheapest by Ward's rule first, until `size` vertices are left or every edge lies in a triangle.
Cell_graph contracted(Cell_graph graph, std::size_t size);

// Splits each vertex into a tree on k-means centres of the points nearest to it, for `size` vertices in all, or fewer
// where points coincide.
Cell_graph subdivided(const Cell_graph& graph, Points_view points, std::size_t size, const Lloyd_options& lloyd,
                      Random& random, Job& job);

}  // namespace Gudhi::ext::spine

#pragma once

#include "mapper/src/spine/phases/class_nerve.h"
#include "mapper/src/spine/recipes/standard_budget.h"

namespace Gudhi::ext::spine {

// The default recipe's first graphs.
class Standard_start {
 public:
  // Finds each class's nerve on the points as they are now, before a learnt map can flatten its shape.
  // `rows` are all the rows, and `fitting` those that are not held out, both shuffled.
  Standard_start(Training& training, const Standard_budget& budget, std::span<const Index> rows,
                 std::span<const Index> fitting);

  // k-means centres of each class, this many in all, with no edges.
  Class_graphs plain_centers(std::size_t total) const;
  // The nerves, and then graphs of the same shapes that have their share of the budget, both in the present metric.
  Class_graphs nerves() const;
  Class_graphs skeletons() const;

 private:
  std::vector<std::size_t> share_out(std::size_t total, std::span<const std::size_t> least) const;
  std::vector<std::size_t> starting_quotas(std::vector<std::size_t> least) const;
  Cell_graph in_metric(Cell_graph graph) const;
  Cell_graph filled_up(Cell_graph graph, std::size_t label, std::size_t quota) const;

  Training& run_;
  const Standard_budget& budget_;
  std::vector<std::vector<Index>> members_;  // the fitting rows of each class
  std::vector<Cell_graph> nerves_;
};

}  // namespace Gudhi::ext::spine

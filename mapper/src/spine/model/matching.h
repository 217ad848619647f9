#pragma once

#include "common/src/search/nearest.h"
#include "mapper/src/spine/model/class_graph.h"
#include "mapper/src/spine/model/training_set.h"

namespace Gudhi::ext::spine {

// The nearest place to a point on one class's graph. Its distance is that from the class: the scale is applied.
struct Match {
  Foot foot;
  int label = -1;

  // The decision rule: the nearer class wins, and of two equally near the lower.
  bool loses_to(double squared_distance, int other) const {
    return squared_distance < foot.squared_distance || (squared_distance == foot.squared_distance && other < label);
  }
};

// A labelled point's matches with its own class and with its nearest rival, the nearest of the other classes.
struct Margin {
  Match own, rival;

  bool is_correct() const { return rival.loses_to(own.foot.squared_distance, own.label); }
};

// Each lane's nearest class, which is its prediction.
void find_winners(const Class_graphs& graphs, Packet& packet, std::span<Match> winners, bool with_edges = true);
std::vector<Match> find_winners(const Class_graphs& graphs, Points_view points, std::span<const Index> rows, Job& job);

// Fills in each lane's margin, whose `own.label` is given.
void find_margins(const Class_graphs& graphs, Packet& packet, std::span<Margin> margins, bool with_edges = true);
// The margins of any number of rows, where label_of(row) is taken for a row's class.
std::vector<Margin> find_margins(const Class_graphs& graphs, Points_view points, std::span<const Index> rows,
                                 const std::function<int(Index)>& label_of, Job& job);

inline std::vector<Margin> find_margins(const Class_graphs& graphs, const Training_set& data,
                                        std::span<const Index> rows, Job& job) {
  return find_margins(graphs, data.points, rows, [&](Index row) { return data.labels[row]; }, job);
}

// The weight of the rows that the margins get wrong, and the same for the graphs' margins.
double errors_in(std::span<const Margin> margins, const Training_set& data, std::span<const Index> rows);
inline double errors_of(const Class_graphs& graphs, const Training_set& data, std::span<const Index> rows, Job& job) {
  return errors_in(find_margins(graphs, data, rows, job), data, rows);
}

}  // namespace Gudhi::ext::spine

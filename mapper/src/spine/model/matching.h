#pragma once

#include "common/src/search/nearest.h"
#include "mapper/src/spine/model/class_graph.h"
#include "mapper/src/spine/model/training_set.h"

namespace Gudhi::ext::spine {

// A graph per class, all in one frame.
using Model = std::vector<Class_graph>;

// The nearest place to a point on one class's graph.
struct Match {
  Foot foot;
  int label = -1;

  // The decision rule: the nearer class wins, and of two equally near the lower.
  bool loses_to(double squared_distance, int other) const {
    return squared_distance < foot.squared_distance || (squared_distance == foot.squared_distance && other < label);
  }
};

// A point's matches with one chosen class and with the nearest of the others.
struct Contest {
  Match own, rival;

  bool is_won() const { return rival.loses_to(own.foot.squared_distance, own.label); }
};

// Fills in each lane's contest, whose `own.label` is the chosen class. With -1 there, the rival is the nearest of all.
void hold_contests(const Model& model, Packet& packet, std::span<Contest> contests, bool with_edges = true);

// The same for any number of rows, where chosen(row) is the row's class.
std::vector<Contest> hold_contests(const Model& model, Points_view points, std::span<const Index> rows,
                                   const std::function<int(Index)>& chosen, Job& job);

// The contest of each row's true class.
inline std::vector<Contest> judge(const Model& model, const Training_set& data, std::span<const Index> rows, Job& job) {
  return hold_contests(model, data.points, rows, [&](Index row) { return data.labels[row]; }, job);
}

}  // namespace Gudhi::ext::spine

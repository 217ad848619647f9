#pragma once

#include <boost/container/small_vector.hpp>
#include <boost/container/static_vector.hpp>

#include "mapper/src/spine/phases/validation_rows.h"

namespace Gudhi::ext::spine {

// What taking each cell out of one class's graph would do to the risk, while the other classes stand still.
//
// The class wins a point exactly if it has a cell inside the ball that reaches to the nearest other class. Removing a
// vertex therefore loses the point only if every cell in that ball touches the vertex. Most points are settled by two
// or three cells that share no vertex, and need no second look until one of those goes.
class Removal_costs {
 public:
  using Risk = std::int64_t;  // whole numbers, so that ties stay ties through any number of updates

  Removal_costs(const Class_graph& graph, int label, Validation_rows& validation);

  Risk cost_of(Cell cell) const { return (cell.is_edge ? edge_costs_ : vertex_costs_)[cell.index]; }

  // Edges are numbered as here, which is as in the graph only for those that it had at the start.
  Index add_edge(Edge ends);
  // An edge that exists only if `owner` is removed.
  Index add_shortcut(Edge ends, Index owner);
  void remove(Cell cell);
  // Brings the costs up to date, and returns the vertices whose cost may have changed.
  std::vector<Index> update();

 private:
  struct Ball {
    Index row;
    Match rival;
    Risk gain;  // what winning the point takes off the risk
    bool is_empty = true;
    bool is_stale = true;
    Index first_edge = no_index;
    boost::container::static_vector<Index, 2> shared{};          // the vertices that all its cells touch
    boost::container::small_vector<Index, 2> shortcut_owners{};  // of the shortcuts in it

    bool is_safe() const { return !is_empty && shared.empty(); }
  };

  void mark_stale(Index ball);
  void mark_balls_near_new_edges();
  void book(const Ball& ball, Risk sign, std::vector<Index>& changed);
  void look_again(std::span<const Index> numbers);
  void note(Index number, Cell cell);
  std::vector<Index>& dependents_of(Cell cell) {
    return (cell.is_edge ? edge_dependents_ : vertex_dependents_)[cell.index];
  }

  Cell_set cells_;
  int label_;
  Points_view points_;
  Job& job_;
  std::vector<Index> owners_;  // by edge; none for a real one
  std::vector<Risk> vertex_costs_, edge_costs_;
  std::vector<std::vector<Index>> vertex_dependents_, edge_dependents_;
  std::vector<Ball> balls_;
  std::vector<Packet> packets_;  // open where a ball is not safe
  std::vector<Index> stale_;
  std::size_t known_edges_ = 0;
};

}  // namespace Gudhi::ext::spine

#include "mapper/src/spine/phases/removal_costs.h"

#include <cmath>

namespace Gudhi::ext::spine {

Removal_costs::Removal_costs(const Class_graph& graph, int label, Validation_rows& validation)
    : cells_(graph.cells().frame(), graph.vertices()),
      label_(label),
      points_(validation.data().points),
      job_(validation.job()),
      vertex_costs_(graph.vertices().rows()),
      vertex_dependents_(graph.vertices().rows()) {
  for (const Edge& ends : graph.edges()) add_edge(ends);
  const auto rivals = validation.leave_out(label);
  std::vector<Index> rows;
  for (std::size_t i = 0; i < rivals.size(); ++i) {
    const Index row = validation.rows()[i];
    const int truth = validation.data().labels[row];
    if (truth != label && truth != rivals[i].label) continue;  // wrong whoever wins
    const Risk weight = std::llround(validation.data().weights[row] * 0x1p20);
    stale_.push_back(static_cast<Index>(balls_.size()));
    balls_.push_back({row, rivals[i], truth == label ? weight : -weight});
    rows.push_back(row);
  }
  packets_ = make_packets(cells_.frame(), points_, rows);
}

Index Removal_costs::add_edge(Edge ends) { return add_shortcut(ends, no_index); }

Index Removal_costs::add_shortcut(Edge ends, Index owner) {
  owners_.push_back(owner);
  edge_costs_.push_back(0);
  edge_dependents_.emplace_back();
  return cells_.add_edge(ends);
}

void Removal_costs::remove(Cell cell) {
  cells_.remove(cell);
  for (Index ball : std::exchange(dependents_of(cell), {})) mark_stale(ball);
}

void Removal_costs::mark_stale(Index ball) {
  if (!std::exchange(balls_[ball].is_stale, true)) stale_.push_back(ball);
}

void Removal_costs::mark_balls_near_new_edges() {
  const auto fresh = cells_.edges().subspan(std::exchange(known_edges_, cells_.edges().size()));
  if (fresh.empty() || stale_.size() == balls_.size()) return;
  const Cell_set added = cells_.copy_of_edges(fresh);
  for (std::size_t number = 0; number < packets_.size(); ++number) {
    added.visit_near(packets_[number], [&](std::size_t lane, Cell cell) {
      if (cell.is_edge) mark_stale(static_cast<Index>(number * packet_size + lane));
    });
  }
}

void Removal_costs::book(const Ball& ball, Risk sign, std::vector<Index>& changed) {
  const auto charge = [&](Index vertex, Risk cost) {
    vertex_costs_[vertex] += sign * cost;
    changed.push_back(vertex);
  };
  if (ball.is_empty) {
    for (Index vertex : ball.shortcut_owners) charge(vertex, -ball.gain);
  }
  for (Index vertex : ball.shared) {
    if (!std::ranges::contains(ball.shortcut_owners, vertex)) charge(vertex, ball.gain);
  }
  if (ball.shared.size() == 2) edge_costs_[ball.first_edge] += sign * ball.gain;  // the only cell in the ball
}

// Takes in a cell that lies inside a ball.
void Removal_costs::note(Index number, Cell cell) {
  Ball& ball = balls_[number];
  const Edge ends = cell.is_edge ? cells_.edges()[cell.index] : Edge{cell.index, cell.index};
  if (cell.is_edge && owners_[cell.index] != no_index) {
    ball.shortcut_owners.push_back(owners_[cell.index]);
  } else if (std::exchange(ball.is_empty, false)) {
    ball.shared.assign(ends.begin(), ends.begin() + (cell.is_edge ? 2 : 1));
    ball.first_edge = cell.index;
  } else {
    const auto untouched = std::ranges::remove_if(ball.shared, [&](Index v) { return v != ends[0] && v != ends[1]; });
    if (untouched.empty()) return;
    ball.shared.erase(untouched.begin(), untouched.end());
  }
  dependents_of(cell).push_back(number);
}

void Removal_costs::look_again(std::span<const Index> numbers) {
  Packet packet;
  packet.load(cells_.frame(), numbers.size(), [&](std::size_t lane) { return points_[balls_[numbers[lane]].row]; });
  for (std::size_t lane = 0; lane < numbers.size(); ++lane) {
    Ball& ball = balls_[numbers[lane]];
    ball = {ball.row, ball.rival, ball.gain, true, false};
    packet.set_radius(lane, ball.rival.foot.squared_distance);
  }
  cells_.visit_near(packet, [&](std::size_t lane, Cell cell) {
    const Ball& ball = balls_[numbers[lane]];
    const Foot foot = cells_.foot(packet[lane], cell);
    if (foot.cell != cell || !ball.rival.loses_to(foot.squared_distance, label_)) return;
    note(numbers[lane], cell);
    if (ball.is_safe()) packet.close(lane);
  });
  for (Index number : numbers) {
    Packet& home = packets_[number / packet_size];
    const std::size_t lane = number % packet_size;
    balls_[number].is_safe() ? home.close(lane) : home.set_radius(lane, balls_[number].rival.foot.squared_distance);
  }
}

std::vector<Index> Removal_costs::update() {
  mark_balls_near_new_edges();
  std::vector<Index> changed;
  for (Index ball : stale_) book(balls_[ball], -1, changed);
  for (std::size_t begin = 0; begin < stale_.size(); begin += packet_size) {
    job_.poll();
    look_again(std::span(stale_).subspan(begin, std::min(packet_size, stale_.size() - begin)));
  }
  for (Index ball : stale_) book(balls_[ball], 1, changed);
  stale_.clear();
  return changed;
}

}  // namespace Gudhi::ext::spine

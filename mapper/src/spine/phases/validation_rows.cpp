#include "mapper/src/spine/phases/validation_rows.h"

namespace Gudhi::ext::spine {

Validation_rows::Validation_rows(const Class_graphs& graphs, const Training_set& data, std::vector<Index> rows,
                                 Job& job)
    : graphs_(graphs),
      data_(data),
      rows_(std::move(rows)),
      winners_(find_winners(graphs, data.points, rows_, job)),
      job_(job) {}

std::span<const Match> Validation_rows::leave_out(int label) {
  std::vector<Index> won;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (winners_[i].label == label) won.push_back(rows_[i]);
  }
  const auto margins = find_margins(graphs_, data_.points, won, [&](Index) { return label; }, job_);
  auto next = margins.begin();
  for (Match& winner : winners_) {
    if (winner.label == label) winner = next++->rival;
  }
  return winners_;
}

void Validation_rows::put_back(int label) {
  const std::vector<Foot> feet = find_feet(graphs_[label].cells(), data_.points, rows_, job_);
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (winners_[i].loses_to(feet[i].squared_distance, label)) winners_[i] = {feet[i], label};
  }
}

}  // namespace Gudhi::ext::spine

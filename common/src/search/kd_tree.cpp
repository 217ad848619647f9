#include "common/src/search/kd_tree.h"

#include "common/src/numeric/indices.h"

namespace Gudhi::ext {
namespace {

// Splits fall on whole packets.
std::size_t left_size(std::size_t count) { return (count / packet_size + 1) / 2 * packet_size; }

void arrange(Points_view points, std::span<Index> rows, std::vector<std::pair<double, Index>>& keyed, Job& job) {
  if (rows.size() <= packet_size) return;
  if (rows.size() > 4096) job.poll();
  Box box(points.cols());
  const std::size_t stride = std::max<std::size_t>(1, rows.size() / 64);
  for (std::size_t i = 0; i < rows.size(); i += stride) box.include(points[rows[i]]);
  const std::size_t axis = box.widest_axis(), middle = left_size(rows.size());
  keyed.clear();
  for (Index row : rows) keyed.emplace_back(points[row][axis], row);
  std::ranges::nth_element(keyed, keyed.begin() + static_cast<std::ptrdiff_t>(middle), {},
                           &std::pair<double, Index>::first);
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = keyed[i].second;
  arrange(points, rows.first(middle), keyed, job);
  arrange(points, rows.subspan(middle), keyed, job);
}

}  // namespace

std::vector<Index> spatial_order(Points_view points, Job& job) {
  auto rows = first_indices(points.rows());
  std::vector<std::pair<double, Index>> keyed;
  arrange(points, rows, keyed, job);
  return rows;
}

Kd_tree::Kd_tree(Points_view points, Job& job)
    : rows_(spatial_order(points, job)), cells_(Frame(points), take_rows(points, rows_)), boxes_(0, 2 * points.cols()) {
  add_node(0, static_cast<Index>(points.rows()));
}

void Kd_tree::add_node(Index begin, Index end) {
  const std::size_t number = nodes_.size(), dimension = frame().dimension();
  nodes_.push_back({begin, end});
  boxes_.resize(number + 1);
  // Boxes prune less as the dimension grows, so larger leaves pay.
  if (end - begin <= (dimension <= 8 ? 1 : 4) * packet_size) {
    const Box box(points().slice(begin, end));
    for (std::size_t i = 0; i < dimension; ++i) {
      boxes_[number][i] = static_cast<float>(frame().convert(box.low, i));
      boxes_[number][dimension + i] = static_cast<float>(frame().convert(box.high, i));
    }
    return;
  }
  const auto middle = static_cast<Index>(begin + left_size(end - begin));
  add_node(begin, middle);
  nodes_[number].right = static_cast<Index>(nodes_.size());
  add_node(middle, end);
  Node& node = nodes_[number];
  const auto box = boxes_[number], left = boxes_[number + 1], right = boxes_[node.right];
  const auto offset = [&](std::size_t i) { return right[i] + right[dimension + i] - left[i] - left[dimension + i]; };
  for (Index i = 0; i < dimension; ++i) {
    box[i] = std::min(left[i], right[i]);
    box[dimension + i] = std::max(left[dimension + i], right[dimension + i]);
    if (offset(i) > offset(node.axis)) node.axis = i;
  }
}

}  // namespace Gudhi::ext

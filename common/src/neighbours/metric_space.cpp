#include "common/src/neighbours/metric_space.h"

namespace Gudhi::ext {

void Metric_space::merge_points(std::span<const Index> numbers) {
  const std::vector<Index> rows = std::exchange(first_rows_, {});
  const std::vector<double> counts = std::exchange(counts_, {});
  for (std::size_t point = 0; point < numbers.size(); ++point) {
    if (numbers[point] == size()) {
      first_rows_.push_back(rows[point]);
      counts_.push_back(0);
    }
    counts_[numbers[point]] += counts[point];
  }
  for (Index& point : points_of_rows_) point = numbers[point];
}

Neighbour_lists Metric_space::scan(std::size_t rows, std::size_t count, Job& job,
                                   const std::function<void(Index, std::span<double>)>& measure) const {
  Neighbour_lists lists(rows, count);
  job.for_blocks(rows, 16, [&](std::size_t begin, std::size_t end) {
    std::vector<double> distances(size());
    for (auto row = static_cast<Index>(begin); row < end; ++row) {
      measure(row, distances);
      keep_nearest(distances, lists[row]);
    }
    job.advance(end - begin);
  });
  return lists;
}

Neighbour_lists Metric_space::neighbours(std::size_t count, Job& job) const {
  return scan(size(), count, job, std::bind_front(&Metric_space::squared_distances, this));
}

std::vector<Neighbour> Metric_space::nearest_among(std::span<const Index> candidates, std::span<const Index> queries,
                                                   Job& job) const {
  std::vector<Neighbour> nearest(queries.size());
  job.for_blocks(queries.size(), 16, [&](std::size_t begin, std::size_t end) {
    std::vector<double> distances(size());
    for (std::size_t i = begin; i < end; ++i) {
      squared_distances(queries[i], distances);
      const auto best = std::ranges::min_element(candidates, {}, [&](Index point) { return distances[point]; });
      nearest[i] = {distances[*best], static_cast<Index>(best - candidates.begin())};
    }
  });
  return nearest;
}

}  // namespace Gudhi::ext

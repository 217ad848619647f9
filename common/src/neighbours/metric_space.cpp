#include "common/src/neighbours/spaces.h"
#include "common/src/runtime/errors.h"

namespace Gudhi::ext {

std::unique_ptr<Metric_space> Metric_space::of(const Cloud& cloud, Job& job) {
  require(cloud.size() <= Neighbour::max_points, "got ", cloud.size(), " rows, past the limit of ",
          Neighbour::max_points);
  const bool is_precomputed = cloud.distance == Distance::precomputed;
  if (const auto* dense = std::get_if<Points_view>(&cloud.rows)) {
    return is_precomputed ? precomputed_space(*dense, job) : dense_space(*dense, cloud.distance, job);
  }
  require(!is_precomputed, "precomputed distances must be dense, since an absent entry would be a distance of 0");
  return sparse_space(std::get<Sparse_view>(cloud.rows), cloud.distance, job);
}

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

double Metric_space::squared_distance_between(Index a, Index b) const {
  std::vector<double> distances(size());
  squared_distances(a, distances);
  return distances[b];
}

std::vector<double> Metric_space::generic_values(Random& random) const { return random.centred(size()); }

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

std::vector<Index> Metric_space::nearest_among(std::span<const Index> candidates, std::span<const Index> queries,
                                               Job& job) const {
  std::vector<Index> nearest(queries.size());
  job.for_blocks(queries.size(), 16, [&](std::size_t begin, std::size_t end) {
    std::vector<double> distances(size());
    for (std::size_t i = begin; i < end; ++i) {
      squared_distances(queries[i], distances);
      const auto best = std::ranges::min_element(candidates, {}, [&](Index point) { return distances[point]; });
      nearest[i] = static_cast<Index>(best - candidates.begin());
    }
  });
  return nearest;
}

double scale_to_sphere(std::span<double> entries, std::size_t dimension, Distance distance, std::size_t row) {
  const auto count = static_cast<double>(dimension);
  double largest = 0;
  for (double entry : entries) largest = std::max(largest, std::abs(entry));
  require(largest > 0, "row ", row,
          " is all zeros, so it has no direction; drop such rows, or use the Euclidean metric");
  for (double& entry : entries) entry /= largest;  // or their squares might vanish

  const double mean =
      distance == Distance::correlation ? sum_of(entries.size(), [&](std::size_t i) { return entries[i]; }) / count : 0;
  const double absent = count - static_cast<double>(entries.size());
  const double length = std::sqrt(sum_of(entries.size(), [&](std::size_t i) { return square(entries[i] - mean); }) +
                                  absent * square(mean));
  require(length > 1e-14 * std::sqrt(count), "row ", row,
          " is constant, so it has no correlation with any other; drop such rows");
  // Rows of one direction are to come out equal, and not a round-off apart.
  const auto on_grid = [&](double value) { return std::round(value / length * 0x1p36) * 0x1p-36; };
  for (double& entry : entries) entry = on_grid(entry - mean) + on_grid(mean);
  return on_grid(mean);
}

}  // namespace Gudhi::ext

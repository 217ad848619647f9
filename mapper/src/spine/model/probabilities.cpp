#include "mapper/src/spine/model/probabilities.h"

#include <cmath>
#include <map>

namespace Gudhi::ext::spine {

void to_probabilities(std::span<double> row, double sharpness) {
  const double least = std::ranges::min(row);
  double total = 0;
  for (double& value : row) {
    value = value == least ? 1 : std::exp(-sharpness * (value - least) / (value + least));
    total += value;
  }
  for (double& value : row) value /= total;
}

void mix_in_shares(std::span<double> scores, std::span<const double> shares, int winner, double unit) {
  const double trust = std::reduce(shares.begin(), shares.end());
  if (trust == 0) return;
  for (std::size_t c = 0; c < shares.size(); ++c) scores[c] = std::max(0.0, 1 - trust) * scores[c] + unit * shares[c];
  // A class that has come out above the winner draws all but level with it, which keeps their sum.
  for (std::size_t c = 0; c < scores.size(); ++c) {
    if (std::cmp_equal(c, winner) || scores[c] < scores[winner]) continue;
    const double shift = (scores[c] - scores[winner]) / 2 + 1e-12 * std::abs(scores[c]);
    scores[c] -= shift;
    scores[winner] += shift;
  }
}

double calibrate_sharpness(const Class_graphs& graphs, const Training_set& data, std::span<const Index> rows, Job& job,
                           std::span<const double> squared_heights) {
  rows = at_most(max_calibration_rows, rows);
  Matrix<double> distances(rows.size(), graphs.size());
  for (std::size_t c = 0; c < graphs.size(); ++c) {
    const std::vector<Foot> feet = find_feet(graphs[c].cells(), data.points, rows, job);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const double squared_height = squared_heights.empty() ? 0 : squared_heights[i];
      distances[i][c] = std::sqrt(graphs[c].scale(feet[i].squared_distance + squared_height));
    }
  }
  const auto weighted_sum = [&](const auto& term) {
    return sum_of(rows.size(), [&](std::size_t i) { return data.weights[rows[i]] * term(i); });
  };
  const double count = weighted_sum([](std::size_t) { return 1.0; });
  // Laplace's rule: a clean sheet is not certainty.
  const double right = 1 + weighted_sum([&](std::size_t i) {
                         return distances[i][data.labels[rows[i]]] == std::ranges::min(distances[i]) ? 1.0 : 0.0;
                       });

  double low = 0.5, high = 200;
  std::vector<double> row;
  for (int step = 0; step < 8; ++step) {
    const double middle = std::sqrt(low * high);
    const double confidence = weighted_sum([&](std::size_t i) {
      row.assign(distances[i].begin(), distances[i].end());
      to_probabilities(row, middle);
      return std::ranges::max(row);
    });
    (confidence / count < right / (count + 2) ? low : high) = middle;
  }
  return high;
}

std::vector<Matrix<double>> class_shares(const Class_graphs& graphs, const Training_set& data,
                                         const Labelled_table& given, const Distinct_rows& distinct, Job& job) {
  std::vector<Matrix<double>> shares(graphs.size());
  if (std::ranges::max(distinct.counts) == 0) return shares;
  const std::vector<Match> winners = find_winners(graphs, data.points, first_indices(distinct.size()), job);
  std::map<std::pair<int, Index>, std::vector<Index>> points_at;
  for (Index point = 0; point < winners.size(); ++point) {
    const auto& [foot, label] = winners[point];
    points_at[{label, graphs[label].nearer_end(foot)}].push_back(point);
  }
  for (const auto& [place, points] : points_at) {
    double shared_count = 0, shared_weight = 0, weight = 0;
    std::vector<double> costs(graphs.size());
    for (Index point : points) {
      shared_count += distinct.counts[point];
      for (Index row : distinct.members[point]) {
        weight += given.sample_weight(row);
        shared_weight += distinct.is_shared(point) ? given.sample_weight(row) : 0;
        costs[given.labels[row]] += given.cost(row);
      }
    }
    if (shared_count == 0) continue;
    // The distances keep the other points' part, and count as two more rows.
    const double trust = shared_weight / weight * shared_count / (shared_count + 2);
    const auto [label, vertex] = place;
    if (shares[label].rows() == 0) shares[label] = {graphs[label].vertices().rows(), graphs.size()};
    add_scaled(shares[label][vertex], trust / std::reduce(costs.begin(), costs.end()), costs);
  }
  return shares;
}

}  // namespace Gudhi::ext::spine

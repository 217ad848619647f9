#include "mapper/src/spine/model/probabilities.h"

#include <cmath>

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

double calibrate_sharpness(const Class_graphs& graphs, const Training_set& data, std::span<const Index> rows,
                           Job& job) {
  rows = rows.first(std::min<std::size_t>(rows.size(), 1000));
  Matrix<double> distances(rows.size(), graphs.size());
  for (std::size_t c = 0; c < graphs.size(); ++c) {
    const std::vector<Foot> feet = find_feet(graphs[c].cells(), data.points, rows, job);
    for (std::size_t i = 0; i < rows.size(); ++i) distances[i][c] = std::sqrt(feet[i].squared_distance);
  }
  double right = 1;  // Laplace's rule: a clean sheet is not certainty
  for (std::size_t i = 0; i < rows.size(); ++i)
    right += distances[i][data.labels[rows[i]]] == std::ranges::min(distances[i]);
  const auto count = static_cast<double>(rows.size());

  double low = 0.5, high = 200;
  std::vector<double> row;
  for (int step = 0; step < 8; ++step) {
    const double middle = std::sqrt(low * high);
    const double confidence = sum_of(rows.size(), [&](std::size_t i) {
      row.assign(distances[i].begin(), distances[i].end());
      to_probabilities(row, middle);
      return std::ranges::max(row);
    });
    (confidence / count < right / (count + 2) ? low : high) = middle;
  }
  return high;
}

}  // namespace Gudhi::ext::spine

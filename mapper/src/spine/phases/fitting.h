#pragma once

#include <optional>

#include "mapper/src/spine/phases/metric_learning.h"

namespace Gudhi::ext::spine {

// Steps in proportion to a row's distance from the graphs, which shrink as a vertex gathers updates, and fade out on a
// cosine.
struct Decay {
  double min_slope;    // rows where the sigmoid is flatter are skipped
  double max_reach;    // caps a row's distance, in medians of its block
  double prior_pulls;  // a vertex starts as if after so many full pulls
  double anchor;       // the pull of each row on its nearest vertex, in full pulls
};

// The defaults are the paper's.
struct Fitting_settings {
  std::size_t visits = 0;  // rows to go through, in shuffled epochs
  // With it, a row's weight sets how often it is visited, and not how hard it pulls.
  // Without it, steps are in the units of the data, and move only the vertices that some row has for its rival.
  std::optional<Decay> decay{};
  double rate = 0.05;
  double steepness = 3;
  std::size_t block = 256;           // rows that are matched against the same positions
  std::span<const double> jitter{};  // for each row of the data, the deviation of the noise on its coordinates; or none
  double scale_rate = 0;             // of the steps on the logarithms of the classes' scales
  // Learnt along with the vertices, if given. The graphs then lie in its image.
  Matrix<double>* map = nullptr;
  Metric_steps metric_steps{};
  // Asked after each eighth of the visits, if given.
  std::function<bool()> should_stop{};
};

// The smoothed error of a row: a sigmoid of (P - Q) / (P + Q), for its distances to its own class and to its rival.
double loss_of(const Margin& margin, double steepness);

// Descends on that loss: pulls each row's own class towards it, and pushes the nearest other class away.
void fit_vertices(Class_graphs& graphs, const Training_set& data, std::span<const Index> rows,
                  const Fitting_settings& settings, Random& random, Job& job);

}  // namespace Gudhi::ext::spine

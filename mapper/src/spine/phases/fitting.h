#pragma once

#include "mapper/src/spine/model/matching.h"

namespace Gudhi::ext::spine {

enum class Step : std::uint8_t {
  // In the units of the data, and only for the vertices that some row has for its rival.
  constant,
  // In proportion to the row's distance from the graphs. It shrinks as a vertex gathers updates, and fades out on a
  // cosine.
  decaying,
};

// The defaults are the paper's.
struct Fitting_settings {
  std::size_t visits = 0;  // rows to go through, in shuffled epochs
  Step step = Step::constant;
  double rate = 0.05;
  double steepness = 3;
  std::size_t block = 256;  // rows that are matched against the same positions
  double jitter = 0;        // the deviation of the noise on each coordinate of a row
  // Learnt along with the vertices, if given. The graphs then lie in its image.
  Matrix<double>* map = nullptr;
  // Asked after each eighth of the visits, if given.
  std::function<bool()> should_stop{};
};

// The smoothed error of a row: a sigmoid of (P - Q) / (P + Q), for its distances to its own class and to its rival.
double loss_of(const Margin& margin, double steepness);

// Descends on that loss: pulls each row's own class towards it, and pushes the nearest other class away.
void fit_vertices(Class_graphs& graphs, const Training_set& data, std::span<const Index> rows,
                  const Fitting_settings& settings, Random& random, Job& job);

}  // namespace Gudhi::ext::spine

#pragma once

#include "mapper/src/spine/model/matching.h"

namespace Gudhi::ext::spine {

struct Metric_steps {
  double rate;        // the norm of a step whose gradient is of the usual size
  double forgetting;  // the newest gradient's share in that size
};

// Descends on the fitting loss by stretching space: along the directions to rivals, and against those to a row's own
// class. Each step multiplies the map by a matrix near the identity, so it stays invertible and any anisotropy is in
// reach.
class Metric_learner {
 public:
  Metric_learner(Matrix<double>& map, Metric_steps steps)
      : map_(map), steps_(steps), offsets_(0, map.rows()), weighted_(0, map.rows()) {}

  // The offset from a foot to its row, and the pull on that foot.
  void note(Point offset, double pull);
  // Changes the map by what was noted, and moves the vertices along. `fade` goes from 1 to 0.
  void step(Class_graphs& graphs, double fade);

 private:
  Matrix<double>& map_;
  Metric_steps steps_;
  Points offsets_, weighted_;
  double mean_square_ = 0;  // of recent gradients
};

}  // namespace Gudhi::ext::spine

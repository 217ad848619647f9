// The default recipe's tuned numbers. They were chosen on validation splits, as the manual's results page describes.
#pragma once

#include <cmath>

#include "mapper/src/spine/phases/class_nerve.h"
#include "mapper/src/spine/phases/fitting.h"
#include "mapper/src/spine/phases/jitter.h"

namespace Gudhi::ext::spine {

struct Standard_settings {
  // A setting that goes from its value with few vertices, in few dimensions or in many, to that with so many vertices
  // that they could learn the rows by heart.
  struct By_crowding {
    double narrow, wide, crowded;
  };

  // ---- Rows

  // One row in this many is held out of the first fit: enough to see overfitting, and little to lose.
  std::size_t rows_per_validation_row = 8;
  // This many measure an error rate to a third of a point; more would only cost time.
  std::size_t max_validation_rows = 20'000;
  // Growth looks at a sample of this size, or of so many rows a vertex, which leaves each cell some rows.
  std::size_t min_sample_rows = 30'000;
  std::size_t sample_rows_per_vertex = 10;
  // A count of errors is worse than another once it is this many deviations higher. The bar is low, since a stop or a
  // dropped map costs little when it is wrong.
  double clear_deviations = 0.7;

  // ---- The budget

  // By default, a class's part of the budget is raised to this, or to the root of its size if that is less.
  double vertices_for_any_class = 8;

  // ---- The starting space

  // Units are compared on so many rows, by so many neighbours of each.
  std::size_t trial_rows = 1500;
  std::size_t trial_neighbours = 5;
  // Another start replaces the plain one if it gains this many deviations; units need this share of the rows besides.
  double trial_deviations = 2;
  double min_trial_gain = 0.002;
  // The principal directions that the graphs of a wide table may use. A map on more of them learns noise.
  std::size_t learnt_directions = 48;
  std::size_t plain_directions = 128;
  // If the pilot still makes this share of the errors that a constant answer would, the signal may lie outside those,
  // and so many are tried. A step of the map costs the cube of their number.
  double poor_pilot_share = 0.5;
  std::size_t most_directions = 256;
  // The subspace is found on a sample of the rows with about this many values.
  std::size_t max_subspace_values = 20'000'000;

  // ---- The first graphs

  // Their share of the budget. The rest waits until fitting has shown which classes need it.
  double starting_share = 0.7;
  // A row with less than this share of its class's mean weight draws no vertex at the start.
  double min_starting_weight = 0.1;
  // The rows of a class that show its shape. Their neighbour graph costs the square of this.
  std::size_t max_shape_rows = 2000;
  Nerve_settings nerve{
      .max_cells = 64,       // a loop needs seven; more would cost the cube in persistence
      .points_per_cell = 6,  // smaller cells would lie within a point's neighbours, and add nothing
      .lloyd = {10, 1e-3},   // rough cells will do, since fitting moves the vertices
  };
  // A component needs this share of a vertex's rows to claim one, or crumbs would take a small budget.
  double min_component_share = 0.25;
  // The rows that a larger graph is drawn from: a sample will do, as above.
  std::size_t min_skeleton_rows = 2000;
  std::size_t skeleton_rows_per_vertex = 60;
  // The second round sees the errors that the first has left. Each round costs a fit.
  std::size_t growth_rounds = 2;
  // Added to each row's loss when classes claim vertices, or losses that are all but 0 would decide by their ratios.
  double least_loss = 0.005;

  // ---- The length of a fit, in rows visited

  // The final fit. The vertices settle by the number of updates, not of epochs; but every row is seen once.
  std::size_t visits = 200'000;
  // In more dimensions than this, that shrinks by the root of their number: steps cost more, and overfit sooner.
  double narrow_dimension = 24;
  // On a small table, further epochs only learn the rows by heart.
  std::size_t max_epochs = 100;
  // A large budget spreads the updates thin, so it may have this many a vertex, within so many epochs.
  std::size_t visits_per_vertex = 1000;
  std::size_t max_epochs_for_budget = 10;
  // The earlier fits only prepare the next step, so they get these shares of the final one.
  double first_fit_share = 0.3;
  double growth_fit_share = 0.25;

  // ---- Steps

  // From the narrow dimension to this one, the narrow values give way to the wide ones.
  double wide_dimension = 56;
  // Crowding is complete at this many rows a vertex.
  double crowded_rows_per_vertex = 5;
  // Of the sigmoid. A steep one heeds only the rows at the boundary, which a crowded model would fit one by one.
  // In many dimensions, all distances are alike, and a steeper one is needed to tell those rows.
  By_crowding steepness{20, 34, 12};
  // Classes overlap if this share of the held-out rows is wrong, and so many that two fits can be compared. The
  // steepness may then shrink by this factor, so many times.
  double overlap_share = 0.04, overlap_errors = 10;
  double softening = 0.4;
  std::size_t softening_steps = 2;
  // The softer fit must gain this many deviations, since the first fit is brief, and a steep one needs longer.
  double softening_deviations = 0.2;
  // As a share of a row's distance from the graphs. In a crowded model, each vertex has few updates to get there.
  // In many dimensions, little of a step is along the way that it has to go.
  By_crowding rate{0.1, 0.5, 0.25};
  // Rows that are matched against the same positions. Among many vertices, fewer rows of a block meet at one.
  std::size_t small_block = 128;
  std::size_t large_block = 256;
  std::size_t large_block_budget = 500;
  Decay decay{
      .min_slope = 1e-3,  // a row so far from the boundary would move nothing
      .max_reach = 2,     // or one wild row would fling its carriers away
      .prior_pulls = 4,   // or a vertex's first step would be a full one, however weak the pull
      .anchor = 0.02,     // holds the vertices on their class, and is too weak to move a boundary
  };

  // Of the classes' scales, on their logarithms. It takes a few hundred blocks to halve one.
  double scale_rate = 0.02;

  // ---- Noise on the rows, against overfitting

  Jitter_settings jitter{
      .per_gap = 10,     // a gap of a few points calls for all the noise
      .most = 0.6,       // keeps most rows on their own side
      .quantile = 0.25,  // that of the rows near the boundary
      .rare_ratio = 4,   // a class of more rows shows in the gap
      .few_rows = 200,   // of which 25 are held out
      .neighbour = 3,    // so that a tight pocket of four rows stays one
  };

  // ---- The learnt map

  // A small pilot learns it, since the map needs only the rough shape of the boundary: so many vertices for each root
  // of the number of rows, and this share of the final fit, both capped.
  double pilot_vertices_per_root = 2;
  std::size_t max_pilot_vertices = 300;
  double pilot_fit_share = 0.4;
  std::size_t max_pilot_visits = 150'000;
  // The pilot that has no map only sets the mark to beat, and runs for this share of the time.
  double plain_pilot_share = 0.5;
  Metric_steps metric_steps{
      .rate = 0.07,        // a step's norm stays below rate / sqrt(forgetting), and below 1 the map stays invertible
      .forgetting = 0.05,  // about twenty blocks set the scale of a step
  };
};

inline constexpr Standard_settings tuned;

}  // namespace Gudhi::ext::spine

#include "representations/src/atol/calibration.h"

#include <ranges>

#include "common/src/containers/one_or_each.h"
#include "common/src/kmeans/kmeans.h"
#include "common/src/runtime/errors.h"
#include "representations/src/atol/contrast.h"
#include "representations/src/atol/diameter.h"
#include "representations/src/atol/spacing.h"

namespace Gudhi::ext {
namespace {

// No centres yet, or the given ones.
Codebook starting_codebook(const Atol_options& options, std::size_t position, const Pool& pool) {
  Codebook codebook{n_centers_at(options, position), Points(0, pool.dimension()), {}, {}};
  if (options.given_centers.empty()) return codebook;
  const Points& given = entry_for(options.given_centers, position);
  require(pool.size() == 0 || used_centers(given).rows() == 0 || given.cols() == pool.dimension(),
          "the given centres have dimension ", given.cols(), " but the measures have dimension ", pool.dimension());
  if (given.rows() == 0) return codebook;
  const bool is_start = options.quantiser != Quantiser::given;
  codebook.columns = is_start ? std::max(codebook.columns, given.rows()) : given.rows();
  codebook.centers = Points(used_centers(given));
  return codebook;
}

Points grid_over(const Box& box, std::size_t budget, const Round_off& round_off) {
  const double noise = std::max(round_off.around(box.low), round_off.around(box.high));
  std::vector<std::size_t> axes;
  for (std::size_t axis = 0; axis < box.low.size(); ++axis) {
    if (box.high[axis] - box.low[axis] > noise) axes.push_back(axis);
  }
  const auto power = [&](double side) { return std::pow(side, static_cast<double>(axes.size())); };
  double side = 1;
  while (!axes.empty() && power(side + 1) <= static_cast<double>(budget)) ++side;
  Points grid(0, box.low.size());
  for (std::size_t number = 0; number < static_cast<std::size_t>(power(side)); ++number) {
    std::vector<double> center = box.low;
    auto rest = static_cast<double>(number);
    for (std::size_t axis : axes) {
      center[axis] += (std::fmod(rest, side) + 0.5) / side * (box.high[axis] - box.low[axis]);
      rest = std::floor(rest / side);
    }
    grid.append(center);
  }
  return grid;
}

Points ask_custom_quantiser(const Pool& pool, std::size_t budget, const Atol_options& options, Job& job) {
  Weighted_points<> distinct = distinct_points(pool, budget, job);
  if (distinct.size() < budget) return std::move(distinct.points);
  Weighted_points<> pooled(pool.dimension()), piece;
  for (std::size_t number = 0; number < pool.pieces(); ++number) {
    pool.read(number, piece, false);
    pooled.append(piece);
  }
  Points centers = options.custom_quantiser(pooled.points, pooled.weights);
  require(centers.rows() <= budget && centers.cols() == pool.dimension(), "the quantiser returned ", centers.rows(),
          " centres of dimension ", centers.cols(), " for a budget of ", budget, " in dimension ", pool.dimension());
  require_coordinates(centers, "the quantiser's centres");
  return centers;
}

// One pass in random order, in which each centre stays the mean of all the points that it has won.
void run_macqueen(const Pool& pool, Codebook& codebook, Random& random, Job& job) {
  add_seeds(pool, codebook.columns, codebook.centers, random, job);
  codebook.masses.resize(codebook.centers.rows());
  Weighted_points<> batch;
  for (Index piece : random.permutation(pool.pieces())) {
    job.poll();
    pool.read(piece, batch);
    Cell_sums sums(codebook.centers.rows(), pool.dimension());
    sums.masses = codebook.masses;
    add_to_cells(Cell_set(Frame(codebook.centers), codebook.centers), batch, sums);
    sums.move(codebook.centers, 0);
    codebook.masses = std::move(sums.masses);
  }
}

void keep_centers(Codebook& codebook, std::span<const Index> rows) {
  codebook.centers = take_rows(codebook.centers.view(), rows);
  const std::vector<double> masses = std::exchange(codebook.masses, {});
  for (Index row : rows) codebook.masses.push_back(masses[row]);
}

// Sorting makes the columns independent of the seed. The first `fixed` centres stay where they are.
void sort_centers(Codebook& codebook, std::size_t fixed) {
  auto order = first_indices(codebook.centers.rows());
  std::ranges::stable_sort(std::span(order).subspan(fixed), [&](Index a, Index b) {
    return std::ranges::lexicographical_compare(std::views::reverse(codebook.centers[a]),
                                                std::views::reverse(codebook.centers[b]));
  });
  keep_centers(codebook, order);
}

// The leading centres whose columns the caller relies on: those of a stream so far, which have their bandwidths, and
// given ones that are final or that each come with a bandwidth.
std::size_t fixed_centers(const Codebook& codebook, const Atol_options& options, std::size_t position) {
  if (!codebook.bandwidths.empty()) return codebook.bandwidths.size();
  if (options.given_centers.empty()) return 0;
  const bool have_bandwidths = !options.bandwidths.empty() && entry_for(options.bandwidths, position).size() > 1;
  const bool keep_order = have_bandwidths || options.quantiser == Quantiser::given;
  return keep_order ? used_centers(entry_for(options.given_centers, position)).rows() : 0;
}

// Makes one centre of those in one place. The first `fixed` all stay.
void merge_centers(Codebook& codebook, std::size_t fixed, const Round_off& round_off, Job& job) {
  const std::vector<Spacing> spacings = spacing_of(codebook.centers, round_off, job);
  std::vector<Index> kept;
  for (auto row = static_cast<Index>(spacings.size()); row-- > 0;) {
    const Index first = spacings[row].first_in_place;
    if (row < fixed || first == row) {
      kept.push_back(row);
    } else {
      codebook.masses[first] += codebook.masses[row];
    }
  }
  std::ranges::reverse(kept);
  keep_centers(codebook, kept);
}

std::vector<double> given_bandwidths(const Codebook& codebook, const std::vector<double>& given) {
  require_one_or_each(given, "bandwidths", codebook.columns, "centres");
  std::vector<double> bandwidths(codebook.centers.rows());
  for (std::size_t i = 0; i < bandwidths.size(); ++i) bandwidths[i] = entry_for(given, i);
  require(std::ranges::min(bandwidths) > 0, "bandwidths must be positive; got 0");
  return bandwidths;
}

// Half the gap to the nearest centre elsewhere, or half the diameter of the points where there is none.
void adapt_bandwidths(Codebook& codebook, const Pool& pool, const Round_off& round_off, Job& job) {
  std::vector<double>& bandwidths = codebook.bandwidths;
  bandwidths.clear();
  for (const Spacing& spacing : spacing_of(codebook.centers, round_off, job)) bandwidths.push_back(spacing.gap / 2);
  if (std::ranges::max(bandwidths) < infinity) return;
  const double diameter = diameter_of(pool, job);
  if (diameter > round_off.around(codebook.centers[0])) codebook.diameter = std::max(codebook.diameter, diameter);
  std::ranges::fill(bandwidths, codebook.diameter > 0 ? codebook.diameter / 2 : 1);
}

Random random_for(const Atol_options& options, std::size_t position) {
  return Random(options.seed + 0x9E3779B97F4A7C15 * (position + 1));
}

constexpr std::size_t macqueen_batch = 1024;

}  // namespace

std::size_t n_centers_at(const Atol_options& options, std::size_t position) {
  const auto& counts = options.n_centers_by_position;
  return counts.empty() ? options.n_centers : entry_for(counts, position);
}

Points_view used_centers(Points_view given) {
  std::size_t rows = given.rows();
  while (rows > 0 && std::ranges::all_of(given[rows - 1], [](double value) { return value == infinity; })) --rows;
  return given.slice(0, rows);
}

Codebook place_centers(const Pool& pool, const Atol_options& options, std::size_t position, Job& job) {
  const Moments& moments = checked_moments(pool, job);
  Codebook codebook = starting_codebook(options, position, pool);
  if (moments.mass > 0 && options.quantiser == Quantiser::lloyd) {
    Random random = random_for(options, position);
    if (codebook.centers.rows() == 0) {
      codebook.centers =
          kmeans(pool, codebook.columns,
                 {options.max_iterations, options.tolerance, options.min_gain * options.tolerance}, random, job);
    } else {
      add_seeds(pool, codebook.columns, codebook.centers, random, job);
      run_lloyd(pool, codebook.centers, {options.max_iterations, options.tolerance}, job);
    }
  } else if (moments.mass > 0 && options.quantiser == Quantiser::grid) {
    codebook.centers = grid_over(moments.box, codebook.columns, Round_off(pool));
  } else if (moments.mass > 0 && options.quantiser == Quantiser::custom) {
    codebook.centers = ask_custom_quantiser(pool, codebook.columns, options, job);
  }
  // A later partial_fit then weighs what it sees against what was seen here.
  const std::size_t count = codebook.centers.rows();
  if (count > 0) codebook.masses.assign(count, moments.mass / static_cast<double>(count));
  return codebook;
}

void finish_codebook(Codebook& codebook, const Pool& pool, const Atol_options& options, std::size_t position,
                     Job& job) {
  if (codebook.centers.rows() == 0) return;
  codebook.masses.resize(codebook.centers.rows());
  const std::size_t fixed = fixed_centers(codebook, options, position);
  const Round_off round_off(pool);
  sort_centers(codebook, fixed);
  // GUDHI keeps a column for each centre of the caller's quantiser.
  const bool is_callers = options.quantiser == Quantiser::custom && codebook.centers.rows() == codebook.columns;
  if (!is_callers) merge_centers(codebook, fixed, round_off, job);
  if (options.bandwidths.empty()) {
    adapt_bandwidths(codebook, pool, round_off, job);
  } else {
    codebook.bandwidths = given_bandwidths(codebook, entry_for(options.bandwidths, position));
  }
  for (double& bandwidth : codebook.bandwidths) {
    bandwidth = std::clamp(bandwidth * options.bandwidth_scale, min_bandwidth, max_bandwidth);
  }
}

Codebook calibrate_further(Codebook codebook, std::vector<Measure> measures, std::size_t dimension,
                           const Atol_options& options, std::size_t position, Job& job) {
  Random random = random_for(options, position);
  random.shuffle(measures);
  const Pool pool(measures, dimension, macqueen_batch);
  const Moments& moments = checked_moments(pool, job);
  if (codebook.centers.rows() == 0) codebook = starting_codebook(options, position, pool);
  // A lone centre stands for the earlier parts, so that the diameter spans them and this one.
  if (codebook.centers.rows() == 1 && !codebook.bandwidths.empty()) measures.emplace_back(Points(codebook.centers));
  if (moments.mass > 0) run_macqueen(pool, codebook, random, job);
  finish_codebook(codebook, Pool(measures, dimension), options, position, job);
  return codebook;
}

}  // namespace Gudhi::ext

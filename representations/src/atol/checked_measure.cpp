#include "representations/src/atol/checked_measure.h"

namespace Gudhi::ext {
namespace {

constexpr double max_weight = 1e50;

template <class T>
bool has_nan(std::span<const T> values) {
  T any = 0;  // a loop without a branch, which the compiler vectorises
  for (T value : values) any = std::isnan(value) ? 1 : any;
  return any != 0;
}

bool is_finite(const Measure& measure, std::size_t row) {
  const auto is_finite_value = [](double value) { return std::isfinite(value); };
  return std::visit([&](auto points) { return std::ranges::all_of(points[row], is_finite_value); }, measure.points);
}

// An infinite point counts for nothing, and so does its weight.
void check_weights(const Measure& measure, const Measure_place& place, const char* name) {
  const auto is_proper = [](double weight) { return weight >= 0 && weight <= max_weight; };
  const auto refuse = [&](double weight) {
    expect(!(weight < 0), place, " has the negative ", name, ' ', weight);
    expect(false, place, " has the ", name, ' ', weight, "; weights must be finite and at most ", max_weight);
  };
  if (!is_proper(measure.factor)) refuse(measure.factor);
  for (std::size_t row = 0; row < measure.weights.size(); ++row) {
    const double weight = measure.weights[row] * measure.factor;
    if (!is_proper(weight) && is_finite(measure, row)) refuse(weight);
  }
}

// The measure with each weight multiplied by a factor.
Measure reweighted(Measure measure, std::vector<double> factors) {
  for (std::size_t row = 0; row < measure.weights.size(); ++row) factors[row] *= measure.weights[row];
  auto kept = std::make_shared<const std::vector<double>>(std::move(factors));
  measure.weights = *kept;
  measure.owner = std::move(kept);  // the batch outlives this measure, and keeps its points
  return measure;
}

std::vector<double> powers_of_persistence(const Measure& diagram, double power) {
  std::vector<double> powers(diagram.size());
  const auto fill = [&](auto points) {
    for (std::size_t row = 0; row < powers.size(); ++row) powers[row] = persistence_of(points[row]);
  };
  std::visit(fill, diagram.points);
  if (power == 1) return powers;
  for (double& length : powers) length = power == 2 ? square(length) : std::pow(length, power);
  return powers;
}

// An infinite bar would spoil weights such as a share of the total persistence, so the function sees none.
std::vector<double> custom_weights(const Measure& measure, const Measure_place& place, const Atol_options& options) {
  auto rows = first_indices(measure.size());
  std::erase_if(rows, [&](Index row) { return !is_finite(measure, row); });
  std::vector<double> weights(measure.size());
  if (rows.empty()) return weights;
  const auto computed = options.custom_weighting(take_rows(measure.copy_of_points().view(), rows));
  expect(computed.size() == rows.size(), place, " has ", rows.size(),
         " finite points, but the weighting function gave ", computed.size(), " weights");
  for (std::size_t i = 0; i < rows.size(); ++i) weights[rows[i]] = computed[i];
  return weights;
}

}  // namespace

Measure checked_measure(const Measure_place& place, std::size_t dimension, const Atol_options& options) {
  Measure measure = place.samples[place.sample][place.position];
  const std::size_t size = measure.size();
  expect(measure.weights.empty() || measure.weights.size() == size, place, " has ", size, " points but ",
         measure.weights.size(), " weights");
  if (size == 0) return measure;
  expect(dimension == 0 || measure.dimension() == dimension, place, " has dimension ", measure.dimension(),
         ", expected ", dimension);
  expect(!std::visit([](auto points) { return has_nan(points.values()); }, measure.points), place,
         " has a NaN coordinate");
  check_weights(measure, place, "weight");

  if (options.weighting == Weighting::custom) {
    measure = reweighted(measure, custom_weights(measure, place, options));
    check_weights(measure, place, "computed weight");
  }
  if (options.weighting == Weighting::persistence && measure.dimension() != 1) {
    expect(measure.dimension() == 2, place, " has dimension ", measure.dimension(),
           ", but weights by persistence need (birth, death) rows");
    measure = reweighted(measure, powers_of_persistence(measure, options.persistence_power));
    check_weights(measure, place, "weight by persistence");
  }
  if (options.weighting == Weighting::iidproba && measure.weights.empty()) measure.factor /= static_cast<double>(size);
  return measure;
}

Column column_of(Matrix_view<Measure> samples, std::size_t position, std::size_t dimension, const Atol_options& options,
                 Job& job) {
  for (std::size_t i = 0; i < samples.rows() && dimension == 0; ++i) {
    if (samples[i][position].size() > 0) dimension = samples[i][position].dimension();
  }
  if (samples.rows() == 0) return {{}, dimension};
  Column column{std::vector<Measure>(samples.rows()), dimension > 0 ? dimension : samples[0][position].dimension()};
  job.for_blocks(samples.rows(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i)
      column.measures[i] = checked_measure({samples, i, position}, dimension, options);
  });
  return column;
}

void check_positions(Matrix_view<Measure> samples, std::size_t positions) {
  require(samples.rows() == 0 || samples.cols() == positions, "a sample has ", samples.cols(),
          " measures, but the samples of the fit have ", positions);
}

void check_has_weights(Matrix_view<Measure> samples, const Atol_options& options) {
  require(
      options.weighting != Weighting::custom || options.custom_weighting,
      "this Atol weighs by a function, but has none, as after loading from a file; set weighting_method to it (in C++: "
      "custom_weighting)");
  if (!options.needs_weights) return;
  const auto has_weights = [](const Measure& measure) { return !measure.weights.empty(); };
  const auto has_points = [](const Measure& measure) { return measure.size() > 0; };
  require(
      std::ranges::any_of(samples.values(), has_weights) || std::ranges::none_of(samples.values(), has_points),
      "this Atol made its training features with weights, but these samples have none. Pass sample_weight again, or "
      "let weighting_method be \"persistence\" or a function, which applies alike in training and in prediction");
}

}  // namespace Gudhi::ext

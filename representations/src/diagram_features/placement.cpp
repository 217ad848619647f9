#include "representations/src/diagram_features/placement.h"

#include <bit>
#include <numbers>

#include "common/src/kmeans/kmeans.h"
#include "representations/src/atol/checked_measure.h"

namespace Gudhi::ext {
namespace {

// These were chosen on validation splits, where their neighbours did about as well.
constexpr double longest_bars_share = 0.02;  // of a diagram's mass; with none, long bars among 15,000 are overlooked
constexpr double bars_per_center = 64;       // in the sample
constexpr double least_of_an_octave = 16;    // likewise, so that the longest are never left out
constexpr double bulk_share = 0.9;           // of the weight
constexpr double bulk_radii = 12;            // the distance at which compression sets in
constexpr Lloyd_options rough_lloyd{20, 1e-3};

// Sorts bars by the binary exponent of their length.
class Octaves {
 public:
  static constexpr std::size_t count = 2048;

  // The bounds follow the unit of the data, and miss the round multiples of its lengths.
  explicit Octaves(double some_length) : factor_(std::numbers::sqrt2 / some_length) {}

  std::size_t of(double length) const { return (std::bit_cast<std::uint64_t>(length * factor_) >> 52) % count; }

 private:
  double factor_;
};

double first_length(const Pool& bars) {
  Weighted_points<> piece;
  for (std::size_t number = 0; number < bars.pieces(); ++number) {
    bars.read(number, piece);
    for (std::size_t i = 0; i < piece.size(); ++i) {
      if (const double length = persistence_of<double>(piece.points[i]); length > 0) return length;
    }
  }
  return 1;
}

std::vector<double> masses_by_octave(const Pool& bars, const Octaves& octaves, Job& job) {
  const auto add = [&](std::vector<double>& masses, const Weighted_points<>& piece, std::size_t) {
    for (std::size_t i = 0; i < piece.size(); ++i) {
      if (const double length = persistence_of(piece.points[i]); length > 0)
        masses[octaves.of(length)] += piece.weights[i];
    }
  };
  const auto merge = [](std::vector<double>& masses, const std::vector<double>& more) { add_scaled(masses, 1, more); };
  return bars.reduce(job, std::vector<double>(Octaves::count), add, merge);
}

// The factor on the weights in each octave. A diagram's longest bar gains a fixed share of the diagram's mass, however
// many points that has, its second longest half of that, and so on. It goes by rank, so a fill value gains no more.
std::vector<double> boosts_for(std::span<const double> masses, double diagrams) {
  const double total = std::accumulate(masses.begin(), masses.end(), 0.0);
  std::vector<double> boosts(masses.size());
  double longer = 0;
  for (std::size_t octave = masses.size(); octave-- > 0;) {
    boosts[octave] = 1 + longest_bars_share * total / std::max(diagrams, longer + masses[octave] / 2);
    longer += masses[octave];
  }
  return boosts;
}

// The value below which this share of the weight lies.
double weighted_quantile(std::span<const double> values, std::span<const double> weights, double share) {
  std::vector<std::pair<double, double>> pairs(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) pairs[i] = {values[i], weights[i]};
  double rest = share * std::accumulate(weights.begin(), weights.end(), 0.0);
  std::span candidates(pairs);
  while (candidates.size() > 1) {
    const auto lower = candidates.first(candidates.size() / 2);
    std::ranges::nth_element(candidates, candidates.begin() + std::ssize(lower), {}, &std::pair<double, double>::first);
    const double below = sum_of(lower.size(), [&](std::size_t i) { return lower[i].second; });
    candidates = below >= rest ? lower : candidates.subspan(lower.size());
    if (below < rest) rest -= below;
  }
  return candidates.front().first;
}

// Keeps distances from the median as they are within the bulk of the points, and draws them in beyond it, so hard that
// outliers of every order of magnitude end up close together.
class Compression {
 public:
  Compression(Points_view points, std::span<const double> weights) : middle_(points.cols()) {
    std::vector<double> values(points.rows());
    for (std::size_t axis = 0; axis < points.cols(); ++axis) {
      for (std::size_t i = 0; i < points.rows(); ++i) values[i] = points[i][axis];
      middle_[axis] = weighted_quantile(values, weights, 0.5);
    }
    std::vector<double> weights_elsewhere(weights.begin(), weights.end());
    for (std::size_t i = 0; i < points.rows(); ++i) {
      values[i] = std::sqrt(squared_distance(points[i], middle_));
      if (values[i] == 0) weights_elsewhere[i] = 0;
    }
    radius_ = bulk_radii * weighted_quantile(values, weights_elsewhere, bulk_share);
  }

  void apply(std::span<double> point) const {
    add_scaled(point, -1, middle_);
    stretch(point, [&](double distance) { return std::asinh(std::asinh(distance / radius_)); });
  }
  void undo(std::span<double> image) const {
    stretch(image, [&](double distance) { return std::sinh(std::sinh(distance)) * radius_; });
    add_scaled(image, 1, middle_);
  }

 private:
  template <class Map>
  static void stretch(std::span<double> offset, const Map& map) {
    const double distance = std::sqrt(dot(offset, offset));
    const double factor = distance > 0 ? map(distance) / distance : 0;
    for (double& coordinate : offset) coordinate *= factor;
  }

  std::vector<double> middle_;
  double radius_;
};

}  // namespace

Weighted_points<> sample_bars(const Pool& bars, std::size_t diagrams, std::size_t centers, Random& random, Job& job) {
  const Octaves octaves(first_length(bars));
  const std::vector<double> masses = masses_by_octave(bars, octaves, job);
  const double total = std::accumulate(masses.begin(), masses.end(), 0.0);
  if (total == 0) return Weighted_points<>(2);
  const std::vector<double> boosts = boosts_for(masses, static_cast<double>(diagrams));
  const double rate = bars_per_center * static_cast<double>(centers) / dot(masses, boosts);
  std::vector<double> rates(masses.size());
  for (std::size_t octave = 0; octave < masses.size(); ++octave) {
    if (masses[octave] > 0) rates[octave] = std::max(rate * boosts[octave], least_of_an_octave / masses[octave]);
  }
  // Systematic sampling: a bar is taken whenever the chances have added up to one more. Padding does not sway it.
  Weighted_points<> sample(2), piece;
  double progress = random.uniform();
  for (std::size_t number = 0; number < bars.pieces(); ++number) {
    job.poll();
    bars.read(number, piece, false);
    for (std::size_t i = 0; i < piece.size(); ++i) {
      const double length = persistence_of<double>(piece.points[i]);
      if (length == 0) continue;
      const std::size_t octave = octaves.of(length);
      const double chance = std::min(1.0, rates[octave] * piece.weights[i]);
      progress += chance;
      if (progress < 1) continue;
      progress -= 1;
      require(length <= max_coordinate, "a bar has the length ", length, ", past the limit of ", max_coordinate,
              "; if that stands for a class that never dies, write infinity");
      sample.append(piece.points[i], piece.weights[i] / total * boosts[octave] / chance);
    }
  }
  return sample;
}

Points robust_centers(Points_view points, std::span<const double> weights, std::size_t count, Random& random,
                      Job& job) {
  const Compression compression(points, weights);
  Points images(points);
  for (std::size_t i = 0; i < images.rows(); ++i) compression.apply(images[i]);
  Points centers = kmeans(Pool(Measure(images, weights)), count, rough_lloyd, random, job);
  for (std::size_t i = 0; i < centers.rows(); ++i) compression.undo(centers[i]);
  return centers;
}

}  // namespace Gudhi::ext

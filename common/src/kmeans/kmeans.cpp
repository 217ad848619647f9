#include "common/src/kmeans/kmeans.h"

#include "common/src/kmeans/coreset.h"

namespace Gudhi::ext {

namespace {

// Each point's squared distance to its nearest seed so far.
class Seeding {
 public:
  explicit Seeding(const Weighted_points<>& candidates)
      : candidates_(candidates),
        frame_(candidates.points),
        packets_(make_packets(frame_, candidates.points, first_indices(candidates.size()))),
        distances_(candidates.size(), infinity),
        cumulative_(candidates.size()) {}

  // Draws points in proportion to weight times squared distance; none once every point is a seed.
  Points draw(std::size_t count, Random& random) {
    double total = 0;
    for (std::size_t i = 0; i < distances_.size(); ++i) {
      total += cost(i, distances_[i]);
      cumulative_[i] = total;
    }
    Points drawn(0, frame_.dimension());
    while (total > 0 && drawn.rows() < count) {
      const double mark = total * (1 - random.uniform());
      drawn.append(candidates_.points[std::ranges::lower_bound(cumulative_, mark) - cumulative_.begin()]);
    }
    return drawn;
  }

  // Takes the trial that lowers the distortion most as a seed, and returns its number.
  std::size_t accept_best(Points_view trials) {
    improvements_.resize(trials.rows());
    for (auto& list : improvements_) list.clear();
    const Cell_set cells(frame_, trials);
    for (std::size_t number = 0; number < packets_.size(); ++number) {
      cells.visit_near(packets_[number], [&](std::size_t lane, Cell trial) {
        const std::size_t point = number * packet_size + lane;
        const double distance = squared_distance(candidates_.points[point], trials[trial.index]);
        if (distance < distances_[point]) improvements_[trial.index].emplace_back(point, distance);
      });
    }
    std::vector<double> gains;
    for (const auto& list : improvements_) {
      double& gain = gains.emplace_back();
      for (auto [point, distance] : list) gain += cost(point, distances_[point] - distance);
    }
    const std::size_t best = std::ranges::max_element(gains) - gains.begin();
    for (auto [point, distance] : improvements_[best]) {
      distances_[point] = distance;
      packets_[point / packet_size].set_radius(point % packet_size, distance);
    }
    return best;
  }

  double distortion() const { return dot(candidates_.weights, distances_); }

 private:
  double cost(std::size_t point, double distance) const {
    return candidates_.weights[point] * (distance == infinity ? 1 : distance * square(frame_.scale));
  }

  const Weighted_points<>& candidates_;
  Frame frame_;
  std::vector<Packet> packets_;
  std::vector<double> distances_, cumulative_;
  std::vector<std::vector<std::pair<std::size_t, double>>> improvements_;
};

// Returns the distortion that the centres leave among the candidates.
double seed_among(const Weighted_points<>& candidates, std::size_t count, Points& centers, Random& random, Job& job) {
  Seeding seeding(candidates);
  for (std::size_t i = 0; i < centers.rows(); ++i) seeding.accept_best(centers.view().slice(i, i + 1));
  const auto trial_count = 2 + static_cast<std::size_t>(std::log(static_cast<double>(count)));
  while (centers.rows() < count) {
    job.poll();
    const Points trials = seeding.draw(centers.rows() == 0 ? 1 : trial_count, random);
    if (trials.rows() == 0) break;
    centers.append(trials[seeding.accept_best(trials)]);
  }
  return seeding.distortion();
}

// Most of the way is made on a sample, which leaves few passes over everything, or none.
Points kmeans_from_coreset(const Pool& pool, std::size_t count, Lloyd_options options, Random& random, Job& job) {
  // In few dimensions, steps are cheap and small gains go on for long.
  constexpr double many_dimensions = 16;
  options.min_gain *= std::pow(std::min(1.0, static_cast<double>(pool.dimension()) / many_dimensions), 1.5);
  Points centers(0, pool.dimension());
  const Weighted_points<> coreset = seed_on_coreset(pool, count, centers, random, job);
  run_lloyd(Pool(coreset), centers, options, job);

  // A pass must gain as much more as it costs more. A centre that is the mean of m sampled points leaves about 1 / m of
  // their distortion to gain.
  constexpr double max_cost_ratio = 20;
  const auto sampled = static_cast<double>(coreset.size());
  options.min_gain *= std::min(max_cost_ratio, static_cast<double>(pool.size()) / sampled);
  if (static_cast<double>(count) / sampled >= options.min_gain) run_lloyd(pool, centers, options, job);
  return centers;
}

}  // namespace

// One far outlier can bear nearly all of the rough distortion, and so hide the lesser ones from the draw. Then the
// seeds become the rough clustering, for another draw.
Weighted_points<> seed_on_coreset(const Pool& pool, std::size_t count, Points& centers, Random& random, Job& job) {
  const std::size_t size = coreset_size(count);
  const Points given = centers;
  // A few heavy points can fill the whole coreset.
  const Weighted_points<> spares = distinct_points(pool, count, job);
  Rough_clustering rough(pool.moments(job));
  // A point that deserves a centre bears about a cell's share of the distortion. Was each such point drawn?
  const auto was_resolved = [&](double distortion) {
    return distortion / static_cast<double>(count) >= rough.distortion / static_cast<double>(size);
  };
  while (true) {
    Weighted_points<> coreset = coreset_of(pool, rough, size, random, job);
    coreset.append(spares);
    centers = given;
    if (was_resolved(seed_among(coreset, count, centers, random, job))) return coreset;
    Rough_clustering finer(pool, centers, job);
    if (was_resolved(finer.distortion)) return coreset;
    rough = std::move(finer);
  }
}

void add_seeds(const Pool& pool, std::size_t count, Points& centers, Random& random, Job& job) {
  if (centers.rows() >= count) return;
  if (pool.size() <= coreset_size(count)) {
    seed_among(distinct_points(pool, pool.size(), job), count, centers, random, job);
  } else {
    seed_on_coreset(pool, count, centers, random, job);
  }
}

Points kmeans(const Pool& pool, std::size_t count, const Lloyd_options& options, Random& random, Job& job) {
  // Diagrams repeat points a lot. Past this many distinct ones, a merged copy would cost more than it saves.
  const std::size_t merge_limit = std::max<std::size_t>(coreset_size(count), 100'000 / pool.dimension());
  const Weighted_points<> distinct = distinct_points(pool, merge_limit, job);
  const Pool merged(distinct);
  const Pool& whole = distinct.size() <= merge_limit ? merged : pool;
  if (whole.size() > coreset_size(count)) return kmeans_from_coreset(whole, count, options, random, job);

  Points centers(0, pool.dimension());
  seed_among(distinct, count, centers, random, job);
  if (centers.rows() > 0) run_lloyd(whole, centers, {options.max_iterations, options.tolerance}, job);
  return centers;
}

}  // namespace Gudhi::ext

#include "common/src/neighbours/neighbour_graph.h"

#include <cmath>

#include "common/src/containers/disjoint_sets.h"

namespace Gudhi::ext {
namespace {

// Ratios of distances are compared with a little to spare, since a lattice would meet a round one exactly.
constexpr double spare = 1.001;

// No edge is longer than this many times the radius of either end's list.
constexpr double max_stretch = 2;
// A point is a stray if its radius is this many times that of this share of its neighbours. The end of a curve has
// twice.
constexpr double stray_ratio = 3, stray_share = 0.4;
// A jump in a list's distances is the edge of a group if it is this large, and one cloud in so many has it by chance.
constexpr double min_jump = 2, clouds_per_chance_jump = 1000;

// A gap on a random curve is wider than the k spacings on both its sides about once in 3^k, so 2 ln n neighbours leave
// n points uncut. The cap saves time, and still serves millions.
std::size_t neighbours_for_a_curve(std::size_t points) {
  return std::clamp<std::size_t>(std::lround(2 * std::log(static_cast<double>(points))), 2, 18);
}

// The median of Levina and Bickel's estimates, on a sample of the points.
double intrinsic_dimension(const Neighbour_lists& lists) {
  const std::size_t last = lists.cols() - 1;
  if (last < 3) return 1;
  std::vector<double> estimates;
  for (std::size_t point = 0; point < lists.rows(); point += 1 + lists.rows() / 2000) {
    const auto list = lists[point];
    const auto log_ratio = [&](std::size_t j) {
      return std::log(list[last].squared_distance() / std::max(list[j + 1].squared_distance(), 1e-300)) / 2;
    };
    estimates.push_back((static_cast<double>(last) - 4.0 / 3) / std::max(sum_of(last - 1, log_ratio), 1e-3));
  }
  return std::clamp(quantile_of(std::move(estimates), 0.5), 1.0, 100.0);
}

// In many dimensions there are many ways round a gap, and every further neighbour may be a stranger.
std::size_t reach_in(double dimension, std::size_t on_a_curve) {
  constexpr double full_dimension = 2.5;  // curves and surfaces get them all
  const auto fewer =
      static_cast<std::size_t>(std::lround(static_cast<double>(on_a_curve) * full_dimension / dimension));
  return std::min(on_a_curve, std::max<std::size_t>(fewer, 5));
}

// A few points of a full lattice, such as coarsely rounded data, have no chance gaps, and are too few for their lists
// to show a real one. This is the longest squared edge that they need, or infinity for any other cloud.
double longest_on_lattice(const Neighbour_lists& lists) {
  constexpr double max_steps = 3;
  constexpr std::size_t max_points = 50;  // more could be a mesh, with longer steps in another direction
  if (lists.cols() < 3 || lists.rows() > max_points) return infinity;
  const double step = lists[0][1].squared_distance();
  const auto is_step = [&](Neighbour neighbour) {
    return std::abs(neighbour.squared_distance() - step) <= 1e-5 * step;
  };
  std::size_t inner = 0;
  for (std::size_t point = 0; point < lists.rows(); ++point) {
    if (!is_step(lists[point][1])) return infinity;
    inner += is_step(lists[point][2]) ? 1 : 0;
  }
  return 2 * inner > lists.rows() ? square(max_steps * spare) * step : infinity;
}

// What a point's list says of its surroundings.
struct Surroundings {
  Index count = 0;    // the neighbours that it is offered
  double radius = 0;  // squared: to the last of those
  double core = 0;    // squared: to where min_samples points' worth of rows are within reach
};

class Graph_builder {
 public:
  Graph_builder(const Metric_space& space, std::size_t min_samples, Job& job)
      : space_(space), min_samples_(static_cast<double>(min_samples)), job_(job) {
    const std::size_t most = list_length_for(space.size(), min_samples) - 1;
    job.begin("neighbours", space.size());
    lists_ = space.neighbours(most + 1, job);
    dimension = intrinsic_dimension(lists_);
    reach = std::min(most, std::max(reach_in(dimension, neighbours_for_a_curve(space.size())), min_samples));
    // Repeating every row changes nothing, while one heap of rows among single ones is a group.
    const double usual = quantile_of({space.counts().begin(), space.counts().end()}, 0.5);
    for (double count : space.counts()) weights_.push_back(std::max(1.0, count / usual));
    survey();
    find_strays();
    find_small_groups();
  }

  Adjacency edges() const {
    const std::vector<std::array<Index, 2>> tethers = tether_noise();
    return {space_.size(), [&](const auto& add) {
              const auto add_both = [&](Index a, Index b) {
                add(a, b);
                add(b, a);
              };
              for_each_edge(add_both);
              for (const auto [a, b] : tethers) add_both(a, b);
            }};
  }

  std::vector<double> log_densities() const {
    std::vector<double> densities(space_.size());
    for (Index point = 0; reach > 0 && point < densities.size(); ++point) {
      const auto list = lists_[point];
      const double rows = sum_of(list.size(), [&](std::size_t j) { return space_.counts()[list[j].point()]; });
      const double mean_square = sum_of(list.size(), [&](std::size_t j) { return list[j].squared_distance(); });
      densities[point] = std::log(rows) - dimension / 2 * std::log(std::max(mean_square, 1e-300));
    }
    return densities;
  }

  double squared_range(Index point) const { return square(max_stretch * spare) * around_[point].radius; }

  std::size_t reach = 0;
  double dimension = 1;
  std::vector<std::uint8_t> is_noise;
  std::vector<Index> components;

 private:
  // A list stops short at the edge of a small group. Among evenly spread points, the (j + 1)-th is over t times as far
  // as the j-th with the probability t^(-j dimension).
  void survey() {
    std::vector<double> jumps(reach + 1, infinity);  // squared
    for (auto j = static_cast<std::size_t>(std::max(1.0, min_samples_ - 1)); j < reach; ++j) {
      const double by_chance = std::pow(clouds_per_chance_jump * static_cast<double>(space_.size()),
                                        1 / (static_cast<double>(j) * dimension));
      jumps[j] = square(std::max(min_jump * spare, by_chance));
    }
    const double longest = longest_on_lattice(lists_);
    around_.resize(space_.size());
    for (Index point = 0; point < around_.size(); ++point) {
      const auto list = lists_[point];
      Index count = std::min<Index>(1, reach), core = 0;
      const auto farthest_next = [&] {
        return std::min(longest, jumps[count] * std::max(list[count].squared_distance(), 1e-300));
      };
      while (count < reach && list[count + 1].squared_distance() <= farthest_next()) ++count;
      for (double weight = weights_[point]; weight < min_samples_ && core < count;)
        weight += weights_[list[++core].point()];
      around_[point] = {count, list[count].squared_distance(), list[core].squared_distance()};
    }
  }

  // A stray is far from its neighbours, by their own measure, and has no group of its own nearby.
  void find_strays() {
    is_noise.resize(space_.size());
    const double ratio = square(stray_ratio * spare);
    for (Index point = 0; point < around_.size(); ++point) {
      const Surroundings& own = around_[point];
      const auto list = lists_[point].subspan(1, own.count);
      const auto closer_knit = std::ranges::count_if(list, [&](Neighbour neighbour) {
        const Surroundings& other = around_[neighbour.point()];
        return own.radius > ratio * other.radius && own.core > other.radius;
      });
      is_noise[point] = static_cast<double>(closer_knit) > stray_share * own.count;
    }
  }

  void find_small_groups() {
    Disjoint_sets groups(space_.size());
    for_each_edge([&](Index a, Index b) { groups.unite(a, b); });
    std::vector<double> weights(space_.size());
    for (Index point = 0; point < weights.size(); ++point) {
      components.push_back(groups.find(point));
      weights[components.back()] += weights_[point];
    }
    for (Index point = 0; point < weights.size(); ++point) is_noise[point] |= weights[components[point]] < min_samples_;
    if (!std::ranges::contains(is_noise, 0)) std::ranges::fill(is_noise, 0);
  }

  // Calls use(a, b) once for each edge between points that are not noise.
  template <class Use>
  void for_each_edge(const Use& use) const {
    Pulse pulse(job_);
    for (Index a = 0; a < around_.size(); ++a) {
      pulse();
      if (is_noise[a]) continue;
      for (const Neighbour neighbour : lists_[a].subspan(1, around_[a].count)) {
        const Index b = neighbour.point();
        const double length = neighbour.squared_distance();
        if (is_noise[b] || length > squared_range(b)) continue;
        if (b > a || length > around_[b].radius || !is_offered(b, a)) use(a, b);
      }
    }
  }

  bool is_offered(Index point, Index other) const {
    const auto list = lists_[point].subspan(1, around_[point].count);
    return std::ranges::contains(list, other, &Neighbour::point);
  }

  std::vector<std::array<Index, 2>> tether_noise() const {
    std::vector<std::array<Index, 2>> tethers;
    std::vector<Index> sound, adrift;
    for (Index point = 0; point < is_noise.size(); ++point) {
      if (!is_noise[point]) {
        sound.push_back(point);
        continue;
      }
      const auto list = lists_[point];
      const auto nearest =
          std::ranges::find_if(list, [&](Neighbour neighbour) { return !is_noise[neighbour.point()]; });
      nearest == list.end() ? adrift.push_back(point) : tethers.push_back({point, nearest->point()});
    }
    if (adrift.empty()) return tethers;
    const std::vector<Neighbour> nearest = space_.nearest_among(sound, adrift, job_);
    for (std::size_t i = 0; i < adrift.size(); ++i) tethers.push_back({adrift[i], sound[nearest[i].point()]});
    return tethers;
  }

  const Metric_space& space_;
  double min_samples_;
  Job& job_;
  Neighbour_lists lists_;
  std::vector<double> weights_;
  std::vector<Surroundings> around_;
};

}  // namespace

std::size_t list_length_for(std::size_t points, std::size_t min_samples) {
  return std::min(points, 1 + std::max(neighbours_for_a_curve(points), min_samples));
}

Neighbour_graph::Neighbour_graph(const Metric_space& space, std::size_t min_samples, Job& job) {
  Graph_builder builder(space, min_samples, job);
  edges_ = builder.edges();
  log_densities_ = builder.log_densities();
  for (Index point = 0; point < space.size(); ++point) squared_ranges_.push_back(builder.squared_range(point));
  is_noise_ = std::move(builder.is_noise);
  components_ = std::move(builder.components);
  reach_ = builder.reach;
  dimension_ = builder.dimension;
}

}  // namespace Gudhi::ext

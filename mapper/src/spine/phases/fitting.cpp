#include "mapper/src/spine/phases/fitting.h"

#include <cmath>
#include <numbers>

#include "common/src/numeric/product.h"

namespace Gudhi::ext::spine {
namespace {

constexpr double negligible = 1e-12;
constexpr double max_scale = 100;
constexpr std::size_t noise_offsets = 4096;
// Only one row in this many anchors, and pulls so much harder, since every vertex that moves must be refreshed.
constexpr std::size_t anchor_stride = 4;

class Fitter {
 public:
  Fitter(Class_graphs& graphs, const Training_set& data, const Fitting_settings& settings, Random& random, Job& job)
      : graphs_(graphs),
        data_(data),
        settings_(settings),
        random_(random),
        job_(job),
        scale_pulls_(graphs.size()),
        offset_(data.points.cols()) {
    for (const Class_graph& graph : graphs) states_.emplace_back(graph.vertices().rows());
    if (settings.map != nullptr) metric_.emplace(*settings.map, settings.metric_steps);
    // A row's noise is a window on this table, which is far cheaper than fresh draws.
    noise_.resize(settings.jitter.empty() ? 0 : noise_offsets + offset_.size());
    for (double& value : noise_) value = 2 * (random.uniform() + random.uniform() + random.uniform()) - 3;
  }

  void run(std::span<const Index> rows) {
    if (!settings_.decay) {
      for (const Margin& margin : find_margins(graphs_, data_, rows, job_)) note_rival(margin.rival);
    }
    const std::size_t total = settings_.visits;
    for (std::size_t seen = 0; seen < total;) {
      for (auto& states : states_) {
        for (Vertex_state& state : states) state.on_boundary = std::exchange(state.was_rival, false);
      }
      std::vector<Index> order = epoch_of(rows);
      order.resize(std::min(order.size(), total - seen));
      for (std::size_t begin = 0; begin < order.size(); begin += settings_.block) {
        const auto block = std::span(order).subspan(begin, std::min(settings_.block, order.size() - begin));
        fit_block(block, (1 + std::cos(std::numbers::pi * static_cast<double>(seen) / static_cast<double>(total))) / 2);
        const std::size_t before = std::exchange(seen, seen + block.size());
        if (settings_.should_stop && 8 * seen / total > 8 * before / total && settings_.should_stop()) return;
      }
    }
  }

 private:
  struct Vertex_state {
    bool on_boundary = false, was_rival = false;
    double squared_pulls = 0;
  };

  struct Scale_pulls {
    double in_block = 0, squares = 0;

    void add(double pull) {
      in_block += pull;
      squares += square(pull);
    }
  };

  std::vector<Index> epoch_of(std::span<const Index> rows) {
    std::vector<Index> order = take(rows, random_.permutation(rows.size()));
    const double mean_weight = data_.weight_of(rows) / static_cast<double>(rows.size());
    if (!settings_.decay || mean_weight == 0) return order;
    // Systematic sampling, which takes each row once if the weights are equal.
    std::vector<Index> drawn;
    double due = 0.5;
    for (Index row : order) {
      due += data_.weights[row] / mean_weight;
      drawn.insert(drawn.end(), static_cast<std::size_t>(due) - drawn.size(), row);
    }
    if (drawn != order) random_.shuffle(drawn);
    return drawn;
  }

  void note_rival(const Match& rival) {
    for (Index vertex : graphs_[rival.label].ends_of(rival.foot.cell)) states_[rival.label][vertex].was_rival = true;
  }

  Points match_block(std::span<const Index> rows) {
    Points points = take_rows(data_.points, rows);
    if (metric_) points = product(points, *settings_.map);
    for (std::size_t i = 0; !noise_.empty() && i < rows.size(); ++i) {
      add_scaled(points[i], settings_.jitter[rows[i]], std::span(noise_).subspan(random_.below(noise_offsets)));
    }
    margins_.resize(rows.size());
    const auto match = [&](std::size_t begin, std::size_t end) {
      thread_local Packet packet;
      packet.load(graphs_.front().cells().frame(), points.view().slice(begin, end));
      for (std::size_t i = begin; i < end; ++i) margins_[i].own.label = data_.labels[rows[i]];
      find_margins(graphs_, packet, std::span(margins_).subspan(begin));
    };
    job_.for_blocks(rows.size(), packet_size, match);
    return points;
  }

  double median_reach() const {
    std::vector<double> reaches;
    for (const auto& [own, rival] : margins_)
      reaches.push_back(std::max(own.foot.squared_distance, rival.foot.squared_distance));
    return std::sqrt(quantile_of(std::move(reaches), 0.5));
  }

  void fit_block(std::span<const Index> rows, double fade) {
    const Points points = match_block(rows);
    const std::optional<Decay>& decay = settings_.decay;
    const double longest = decay ? decay->max_reach * median_reach() : 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const auto& [own, rival] = margins_[i];
      note_rival(rival);
      const double p = std::sqrt(own.foot.squared_distance), q = std::sqrt(rival.foot.squared_distance);
      if (p + q < negligible) continue;
      const double rate = settings_.rate * (decay ? fade * std::min((p + q) / 2, longest) : 1);
      if (decay && i % anchor_stride == 0) anchor(own, points[i], rate / ((p + q) / 2));
      const double loss = loss_of(margins_[i], settings_.steepness), slope = loss * (1 - loss);
      if (decay && slope < decay->min_slope) continue;
      const double pull =
          (decay ? 1 : data_.weights[rows[i]]) * settings_.steepness * slope * 2 * p * q / square(p + q);
      move(own, points[i], pull, rate);
      move(rival, points[i], -pull, rate);
      scale_pulls_[own.label].add(pull);
      scale_pulls_[rival.label].add(-pull);
    }
    if (settings_.scale_rate > 0) step_scales(fade);
    if (metric_) metric_->step(graphs_, fade);
    for (Class_graph& graph : graphs_) graph.refresh();
  }

  // A class whose own rows pull harder than others push gets nearer to all points.
  void step_scales(double fade) {
    for (std::size_t c = 0; c < graphs_.size(); ++c) {
      Scale_pulls& pulls = scale_pulls_[c];
      const double step = std::exchange(pulls.in_block, 0) / damping(pulls.squares);
      double& factor = graphs_[c].scale.factor;
      factor = std::clamp(factor * std::exp(-settings_.scale_rate * fade * step), 1 / max_scale, max_scale);
    }
  }

  // That of a row on the boundary.
  double full_pull() const { return settings_.steepness / 8; }

  // Steps shrink as pulls gather.
  double damping(double squared_pulls) const {
    return std::sqrt(squared_pulls + settings_.decay->prior_pulls * square(full_pull()));
  }

  // The loss says nothing of a vertex far from the boundary, nor of where along its edges it lies. A weak pull to the
  // mean of its rows, as in k-means, keeps such vertices on their class and apart.
  void anchor(const Match& own, Point point, double rate) {
    Class_graph& graph = graphs_[own.label];
    const Index vertex = graph.nearer_end(own.foot);
    const double pull = anchor_stride * settings_.decay->anchor * full_pull();
    const double step = rate * pull / damping(states_[own.label][vertex].squared_pulls);
    const auto position = graph.move(vertex);
    for (std::size_t k = 0; k < point.size(); ++k) position[k] += step * (point[k] - position[k]);
  }

  // Moves the ends of a carrier so that its foot goes towards the point, or away for a negative pull.
  void move(const Match& match, Point point, double pull, double rate) {
    Class_graph& graph = graphs_[match.label];
    const auto [a, b] = graph.ends_of(match.foot.cell);
    const double t = match.foot.t;
    const Point from = graph.vertices()[a], to = graph.vertices()[b];
    for (std::size_t k = 0; k < point.size(); ++k) offset_[k] = point[k] - (from[k] + t * (to[k] - from[k]));
    const double distance = std::sqrt(dot(offset_, offset_));
    if (distance < negligible) return;
    const auto shift = [&](Index vertex, double share) {
      Vertex_state& state = states_[match.label][vertex];
      if (settings_.decay) {
        state.squared_pulls += square(share);
        share /= damping(state.squared_pulls);
      } else if (!state.on_boundary) {
        return;
      }
      add_scaled(graph.move(vertex), rate * share / distance, offset_);
    };
    shift(a, pull * (1 - t));
    if (a != b) shift(b, pull * t);
    if (metric_) metric_->note(offset_, pull);
  }

  Class_graphs& graphs_;
  const Training_set& data_;
  const Fitting_settings& settings_;
  Random& random_;
  Job& job_;
  std::vector<std::vector<Vertex_state>> states_;
  std::vector<Scale_pulls> scale_pulls_;
  std::optional<Metric_learner> metric_;
  std::vector<Margin> margins_;
  std::vector<double> offset_, noise_;
};

}  // namespace

double loss_of(const Margin& margin, double steepness) {
  const double p = std::sqrt(margin.own.foot.squared_distance), q = std::sqrt(margin.rival.foot.squared_distance);
  return p == q ? 0.5 : 1 / (1 + std::exp(-steepness * (p - q) / (p + q)));
}

void fit_vertices(Class_graphs& graphs, const Training_set& data, std::span<const Index> rows,
                  const Fitting_settings& settings, Random& random, Job& job) {
  Fitter(graphs, data, settings, random, job).run(rows);
}

}  // namespace Gudhi::ext::spine

#include <gudhi_ext/spine.h>

#include <set>

#include "common/src/runtime/errors.h"
#include "mapper/src/spine/model/probabilities.h"
#include "mapper/src/spine/recipes/training.h"

namespace Gudhi::ext {
namespace {

// Leaves room for squaring, after the embedding has scaled the points.
constexpr double max_image = 1e140;

void check(const Embedding& embedding) {
  const std::size_t dimension = embedding.origin.size();
  const bool map_fits =
      embedding.map.rows() == 0 || (embedding.map.rows() == dimension && embedding.map.cols() == dimension);
  require(dimension > 0 && embedding.scales.size() == dimension && map_fits, "the parts of the metric differ in size");
  const auto is_positive = [](double value) { return value > 0 && value < infinity; };
  require(std::ranges::all_of(embedding.scales, is_positive) && is_positive(embedding.unit),
          "the metric's scales must be positive and finite");
}

void check(const Spine_model& model) {
  check(model.embedding);
  require(model.graphs.size() >= 2, "a model needs at least 2 classes");
  require(model.sharpness > 0 && model.sharpness < infinity, "the sharpness must be positive and finite");
  require(model.class_names.empty() || model.class_names.size() == model.graphs.size(), "got ",
          model.class_names.size(), " names for ", model.graphs.size(), " classes");
  for (const Label& name : model.class_names) {
    require(name.index() == model.class_names.front().index(), "the class names must be of one type");
  }
  require(std::set(model.class_names.begin(), model.class_names.end()).size() == model.class_names.size(),
          "two classes have the same name");
  require(model.feature_names.empty() || model.feature_names.size() == model.embedding.origin.size(), "got ",
          model.feature_names.size(), " names for ", model.embedding.origin.size(), " features");
  for (const Spine_graph& graph : model.graphs) {
    const std::size_t size = graph.vertices.rows();
    require(size > 0 && (graph.exemplars.empty() || graph.exemplars.size() == size),
            "each class needs a vertex, and an exemplar for every vertex or none");
    for (const auto [a, b] : graph.edges) {
      require(a < b && b < size, "the edge (", a, ", ", b, ") does not join a lower to a higher vertex among ", size);
    }
  }
}

bool is_moderate(Points_view points, double bound) {
  return std::ranges::all_of(points.values(), [&](double value) { return std::abs(value) <= bound; });
}

}  // namespace

Betti_numbers Spine_graph::betti_numbers() const { return spine::betti_numbers_of(vertices.rows(), edges); }

struct Spine_classifier::Fitted {
  explicit Fitted(Spine_model parts) : model(std::move(parts)) {
    check(model);
    Points all(0, model.embedding.origin.size());
    for (const Spine_graph& graph : model.graphs) {
      const Points images = model.embedding(graph.vertices);
      for (std::size_t v = 0; v < images.rows(); ++v) all.append(images[v]);
      work += (images.rows() + 16) * (images.cols() + 10);
    }
    require(is_moderate(all, max_image), "the vertices or the metric are too large, or not finite");
    const Frame frame(all);
    std::size_t first = 0;
    for (const Spine_graph& graph : model.graphs) {
      graphs.emplace_back(frame, all.view().slice(first, first + graph.vertices.rows()), graph.edges);
      first += graph.vertices.rows();
    }
  }

  // Calls use(first row, packet) on the embedded points.
  template <class Use>
  void for_each_packet(Points_view points, const Execution& execution, const Use& use) const {
    require(points.cols() == model.embedding.origin.size(), "the points have ", points.cols(),
            " features, but the model has ", model.embedding.origin.size());
    Job job(execution);
    job.begin("prediction", points.rows());
    const std::size_t block = std::clamp<std::size_t>(100'000 / work, 2, 16) * packet_size;
    job.for_blocks(points.rows(), block, [&](std::size_t begin, std::size_t end) {
      const Points images = model.embedding(points.slice(begin, end));
      if (!is_moderate(images, max_image)) {
        require_coordinates(points, "the points");
        reject("a row from ", begin, " to ", end - 1, " lies too far from the training data to measure");
      }
      thread_local Packet packet;
      for (std::size_t first = 0; first < images.rows(); first += packet_size) {
        packet.load(graphs.front().cells().frame(),
                    images.view().slice(first, std::min(images.rows(), first + packet_size)));
        use(begin + first, packet);
      }
      job.advance(end - begin);
    });
  }

  // Calls use(row, winner).
  template <class Use>
  void match(Points_view points, std::optional<Reading> reading, const Execution& execution, const Use& use) const {
    for_each_packet(points, execution, [&](std::size_t first, Packet& packet) {
      std::array<spine::Match, packet_size> winners;
      spine::find_winners(graphs, packet, winners, uses_edges(reading));
      for (std::size_t lane = 0; lane < packet.size(); ++lane) use(first + lane, winners[lane]);
    });
  }

  bool uses_edges(std::optional<Reading> reading) const { return reading.value_or(model.reading) == Reading::complex; }
  double distance_of(const Foot& foot) const { return std::sqrt(foot.squared_distance) * model.embedding.unit; }

  Spine_model model;
  spine::Class_graphs graphs;
  std::size_t work = 0;  // per query
};

Spine_classifier Spine_classifier::from_model(Spine_model model) {
  Spine_classifier classifier;
  classifier.fitted_ = std::make_shared<Fitted>(std::move(model));
  return classifier;
}

Spine_classifier& Spine_classifier::fit(Points_view points, std::span<const int> labels, const Execution& execution) {
  Job job(execution);
  spine::Training training(points, labels, options_, job);
  const auto run = options_.recipe == Recipe::paper ? spine::run_paper_recipe : spine::run_standard_recipe;
  fitted_ = std::make_shared<Fitted>(run(training));
  return *this;
}

const Spine_classifier::Fitted& Spine_classifier::fitted() const {
  if (!fitted_) throw std::logic_error("this Spine_classifier is not fitted yet");
  return *fitted_;
}

const Spine_model& Spine_classifier::model() const { return fitted().model; }

std::vector<int> Spine_classifier::predict(Points_view points, std::optional<Reading> reading,
                                           const Execution& execution) const {
  std::vector<int> labels(points.rows());
  fitted().match(points, reading, execution,
                 [&](std::size_t row, const spine::Match& match) { labels[row] = match.label; });
  return labels;
}

std::vector<Explanation> Spine_classifier::explain(Points_view points, std::optional<Reading> reading,
                                                   const Execution& execution) const {
  std::vector<Explanation> explanations(points.rows());
  fitted().match(points, reading, execution, [&](std::size_t row, const spine::Match& match) {
    const auto& [foot, label] = match;
    explanations[row] = {label, fitted_->graphs[label].ends_of(foot.cell), foot.t, fitted_->distance_of(foot)};
  });
  return explanations;
}

Matrix<double> Spine_classifier::distances(Points_view points, std::optional<Reading> reading,
                                           const Execution& execution) const {
  Matrix<double> result(points.rows(), model().graphs.size());
  fitted_->for_each_packet(points, execution, [&](std::size_t first, const Packet& packet) {
    Lane_feet feet;
    for (std::size_t c = 0; c < result.cols(); ++c) {
      fitted_->graphs[c].cells().find_nearest(packet, feet, fitted_->uses_edges(reading));
      for (std::size_t lane = 0; lane < packet.size(); ++lane)
        result[first + lane][c] = fitted_->distance_of(feet[lane]);
    }
  });
  return result;
}

Matrix<double> Spine_classifier::decision_function(Points_view points, std::optional<Reading> reading,
                                                   const Execution& execution) const {
  Matrix<double> to_classes = distances(points, reading, execution);
  if (to_classes.cols() > 2) {
    for (double& distance : to_classes.values()) distance = -distance;
    return to_classes;
  }
  Matrix<double> margins(to_classes.rows(), 1);
  for (std::size_t row = 0; row < margins.rows(); ++row) {
    const double first = to_classes[row][0], second = to_classes[row][1];
    margins[row][0] = first == second ? 0 : (first - second) / (first + second);
  }
  return margins;
}

Matrix<double> Spine_classifier::probabilities(Points_view points, std::optional<Reading> reading,
                                               const Execution& execution) const {
  Matrix<double> result = distances(points, reading, execution);
  Job(execution).for_blocks(result.rows(), 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) spine::to_probabilities(result[row], model().sharpness);
  });
  return result;
}

}  // namespace Gudhi::ext

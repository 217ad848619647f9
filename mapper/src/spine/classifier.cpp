#include <gudhi_ext/spine.h>

#include "common/src/containers/narrowed_table.h"
#include "common/src/containers/table_rows.h"
#include "common/src/runtime/errors.h"
#include "mapper/src/spine/model/explanation.h"
#include "mapper/src/spine/model/model_checks.h"
#include "mapper/src/spine/model/probabilities.h"
#include "mapper/src/spine/recipes/training.h"

namespace Gudhi::ext {
namespace {

// Leaves room for squaring, after the embedding has scaled the points.
constexpr double max_image = 1e140;

// The columns that a model keeps, or none for all. Its parts are dense, so it cannot afford a million empty ones. The
// caller's functions are promised whole rows.
std::vector<Index> columns_to_keep(const Table& table, const Spine_options& options) {
  constexpr std::size_t affordable_columns = 20'000;
  if (table.dense() || table.cols() <= affordable_columns || options.lens || options.on_phase) return {};
  std::vector<Index> used = used_columns(table);
  if (2 * used.size() > table.cols()) return {};
  return used;
}

Spine_model checked(Spine_model model) {
  spine::check_model(model);
  return model;
}

bool is_moderate(Points_view points, double bound) {
  return std::ranges::all_of(points.values(), [&](double value) { return std::abs(value) <= bound; });
}

}  // namespace

Betti_numbers Spine_graph::betti_numbers() const { return spine::betti_numbers_of(vertices.rows(), edges); }

struct Spine_classifier::Fitted {
  explicit Fitted(Spine_model parts) : model(checked(std::move(parts))), embedder(model.embedding) {
    Points all(0, model.embedding.dimension());
    for (const Spine_graph& graph : model.graphs) {
      const Points images = model.embedding.of_vertices(graph.vertices);
      for (std::size_t v = 0; v < images.rows(); ++v) all.append(images[v]);
      work += (images.rows() + 16) * (images.cols() + 10);
    }
    require(is_moderate(all, max_image), "the vertices or the metric are too large, or not finite");
    const Frame frame(all);
    std::size_t first = 0;
    for (const Spine_graph& graph : model.graphs) {
      const spine::Class_scale scale{graph.scale, square(graph.offset / model.embedding.unit)};
      require(scale.squared_offset <= square(max_image), "a class's offset is too large");
      graphs.emplace_back(frame, all.view().slice(first, first + graph.vertices.rows()), graph.edges, scale);
      first += graph.vertices.rows();
    }
  }

  // Checks the points, and returns their features, for which it may use the storage.
  Table features_of(const Table& points, std::optional<Narrowed_table>& storage) const {
    require(points.cols() == model.columns(), "the points have ", points.cols(), " features, but the model has ",
            model.columns());
    require_values(points);
    return model.used_columns.empty() ? points : storage.emplace(points, model.used_columns).view();
  }

  // Calls use(first row, packet, features of all rows) on the embedded points.
  template <class Use>
  void for_each_packet(const Table& table, const Execution& execution, const Use& use) const {
    std::optional<Narrowed_table> storage;
    const Table points = features_of(table, storage);
    Job job(execution);
    job.begin("prediction", points.rows());
    const std::size_t block = std::clamp<std::size_t>(100'000 / work, 2, 16) * packet_size;
    job.for_blocks(points.rows(), block, [&](std::size_t begin, std::size_t end) {
      std::vector<Index> rows(end - begin);
      std::iota(rows.begin(), rows.end(), begin);
      const Points images = embedder.images(points, rows);
      require(is_moderate(images, max_image), "a row from ", begin, " to ", end - 1,
              " lies too far from the training data to measure");
      thread_local Packet packet;
      for (std::size_t first = 0; first < images.rows(); first += packet_size) {
        packet.load(graphs.front().cells().frame(),
                    images.view().slice(first, std::min(images.rows(), first + packet_size)));
        use(begin + first, packet, points);
      }
      job.advance(end - begin);
    });
  }

  // The distance from each point to each class, after which finish(those, nearest match) may change a point's row.
  template <class Finish>
  Matrix<double> distances(const Table& points, std::optional<Reading> reading, const Execution& execution,
                           const Finish& finish) const {
    Matrix<double> result(points.rows(), graphs.size());
    for_each_packet(points, execution, [&](std::size_t first, const Packet& packet, const Table&) {
      std::array<spine::Match, packet_size> winners;
      Lane_feet feet;
      for (int label = 0; label < std::ssize(graphs); ++label) {
        graphs[label].cells().find_nearest(packet, feet, uses_edges(reading));
        for (std::size_t lane = 0; lane < packet.size(); ++lane) {
          Foot& foot = feet[lane];
          foot.squared_distance = graphs[label].scale(foot.squared_distance);
          result[first + lane][label] = std::sqrt(foot.squared_distance) * model.embedding.unit;
          if (winners[lane].loses_to(foot.squared_distance, label)) winners[lane] = {foot, label};
        }
      }
      for (std::size_t lane = 0; lane < packet.size(); ++lane) finish(result[first + lane], winners[lane]);
    });
    return result;
  }

  std::span<const double> shares_at(const spine::Match& match) const {
    const Matrix<double>& shares = model.graphs[match.label].shares;
    return shares.rows() == 0 ? std::span<const double>() : shares[graphs[match.label].nearer_end(match.foot)];
  }

  bool uses_edges(std::optional<Reading> reading) const { return reading.value_or(model.reading) == Reading::complex; }

  Spine_model model;
  spine::Embedder embedder;
  spine::Class_graphs graphs;
  std::size_t work = 0;  // per query
};

Spine_classifier Spine_classifier::from_model(Spine_model model) {
  Spine_classifier classifier;
  classifier.fitted_ = std::make_shared<Fitted>(std::move(model));
  return classifier;
}

Spine_classifier& Spine_classifier::fit(const Table& points, std::span<const int> labels, const Execution& execution,
                                        std::span<const double> weights) {
  Job job(execution);
  spine::Labelled_table given(points, labels, weights, options_.class_weights);
  std::vector<Index> kept = columns_to_keep(points, options_);
  std::optional<Narrowed_table> narrowed;
  if (!kept.empty()) given.table = narrowed.emplace(points, kept).view();
  spine::Training training(given, options_, job);
  const auto run = options_.recipe == Recipe::paper ? spine::run_paper_recipe : spine::run_standard_recipe;
  Spine_model model = run(training);
  model.used_columns = std::move(kept);
  model.empty_columns = points.cols() - given.table.cols();
  fitted_ = std::make_shared<Fitted>(std::move(model));
  return *this;
}

const Spine_classifier::Fitted& Spine_classifier::fitted() const {
  if (!fitted_) throw std::logic_error("this Spine_classifier is not fitted yet");
  return *fitted_;
}

const Spine_model& Spine_classifier::model() const { return fitted().model; }

std::vector<int> Spine_classifier::predict(const Table& points, std::optional<Reading> reading,
                                           const Execution& execution) const {
  std::vector<int> labels(points.rows());
  fitted().for_each_packet(points, execution, [&](std::size_t first, Packet& packet, const Table&) {
    std::array<spine::Match, packet_size> winners;
    spine::find_winners(fitted_->graphs, packet, winners, fitted_->uses_edges(reading));
    for (std::size_t lane = 0; lane < packet.size(); ++lane) labels[first + lane] = winners[lane].label;
  });
  return labels;
}

std::vector<Explanation> Spine_classifier::explain(const Table& points, std::optional<Reading> reading,
                                                   const Execution& execution) const {
  std::vector<Explanation> explanations(points.rows());
  fitted().for_each_packet(points, execution, [&](std::size_t first, Packet& packet, const Table& features) {
    std::array<spine::Match, packet_size> winners;
    spine::find_winners(fitted_->graphs, packet, winners, fitted_->uses_edges(reading));
    std::array<spine::Margin, packet_size> margins;
    for (std::size_t lane = 0; lane < packet.size(); ++lane) margins[lane].own.label = winners[lane].label;
    spine::find_margins(fitted_->graphs, packet, margins, fitted_->uses_edges(reading));
    for (std::size_t lane = 0; lane < packet.size(); ++lane) {
      const Points point = dense_rows(features, std::array{static_cast<Index>(first + lane)});
      explanations[first + lane] = spine::explanation_of(model(), fitted_->graphs, point[0], margins[lane]);
    }
  });
  return explanations;
}

Matrix<double> Spine_classifier::distances(const Table& points, std::optional<Reading> reading,
                                           const Execution& execution) const {
  return fitted().distances(points, reading, execution, [](std::span<double>, const spine::Match&) {});
}

Matrix<double> Spine_classifier::decision_function(const Table& points, std::optional<Reading> reading,
                                                   const Execution& execution) const {
  const bool is_binary = model().graphs.size() == 2;
  Matrix<double> scores =
      fitted_->distances(points, reading, execution, [&](std::span<double> row, const spine::Match& winner) {
        if (is_binary) {
          row[1] = row[0] == row[1] ? 0 : (row[0] - row[1]) / (row[0] + row[1]);
          row[0] = 0;
        } else {
          for (double& distance : row) distance = -distance;
        }
        spine::mix_in_shares(row, fitted_->shares_at(winner), winner.label, is_binary ? 1 : model().embedding.unit);
      });
  if (!is_binary) return scores;
  Matrix<double> margins(scores.rows(), 1);
  for (std::size_t row = 0; row < margins.rows(); ++row) margins[row][0] = scores[row][1] - scores[row][0];
  return margins;
}

Matrix<double> Spine_classifier::probabilities(const Table& points, std::optional<Reading> reading,
                                               const Execution& execution) const {
  return fitted().distances(points, reading, execution, [&](std::span<double> row, const spine::Match& winner) {
    spine::to_probabilities(row, model().sharpness);
    spine::mix_in_shares(row, fitted_->shares_at(winner), winner.label);
  });
}

Points Spine_classifier::embed(const Table& points) const {
  std::optional<Narrowed_table> storage;
  const Table features = fitted().features_of(points, storage);
  Points images = fitted_->embedder.images(features, first_indices(points.rows()));
  for (double& value : images.values()) value *= model().embedding.unit;
  return images;
}

}  // namespace Gudhi::ext

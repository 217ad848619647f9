#include <gudhi_ext/diagram_atol.h>

#include "common/src/kmeans/sketch.h"
#include "representations/src/atol/atol_json.h"
#include "representations/src/atol/checked_measure.h"
#include "representations/src/diagram_features/diagram_reader.h"
#include "representations/src/diagram_features/placement.h"

namespace Gudhi::ext {
namespace {

using Table = Matrix_view<Measure>;

void check(const Diagram_atol_options& options) {
  require(!options.scales.empty(), "scales is empty; give at least one");
  for (double scale : options.scales)
    require(scale > 0 && scale < infinity, "scales must be positive and finite; got ", scale);
  std::vector<double> sorted = options.scales;
  std::ranges::sort(sorted);
  require(std::ranges::adjacent_find(sorted) == sorted.end(), "scales holds a value twice");
  const std::size_t limit = Diagram_atol_options::max_columns / 4 / options.scales.size();
  require(options.n_centers >= 1 && options.n_centers <= limit, "with ", options.scales.size(),
          " scales, n_centers must be between 1 and the limit of ", limit, "; got ", options.n_centers);
}

Measure checked_diagram(Table samples, std::size_t sample, std::size_t position) {
  static const Atol_options as_weighted;
  const Measure_place place{samples, sample, position};
  Measure diagram = checked_measure(place, 0, as_weighted);
  expect(diagram.size() == 0 || diagram.dimension() <= 2, place, " has rows of ", diagram.dimension(),
         " numbers, where a diagram has (birth, death) rows; compute persistence first, or give point clouds to Atol");
  return diagram;
}

// Runs body(sample, pulse) in blocks of about equal work.
template <class Body>
void for_each_sample(Table samples, Job& job, const Body& body) {
  std::size_t work = 1;
  for (const Measure& diagram : samples.values()) work += diagram.size() + 16;
  job.for_blocks(samples.rows(), 1 + samples.rows() * 16'384 / work, [&](std::size_t begin, std::size_t end) {
    Pulse pulse(job);
    for (std::size_t sample = begin; sample < end; ++sample) body(sample, pulse);
    job.advance(end - begin);
  });
}

// Two sketches for each position: the diagrams, which it views, and the births of their essential classes.
Summary bars_and_births(Table samples, const Diagram_atol_options& options, Job& job) {
  // The bars are sampled again, by length, so their sketch is finer than the centres alone would need.
  const std::size_t fineness = std::max<std::size_t>(options.n_centers, 64);
  Summary summary{samples.rows(), std::vector(2 * samples.cols(), Sketch{fineness})};
  job.for_each(samples.cols(), [&](std::size_t position) {
    std::vector<Measure>& diagrams = summary.sketches[2 * position].measures;
    Weighted_points<> births(1), own_births(1);
    Pulse pulse(job);
    for (std::size_t sample = 0; sample < samples.rows(); ++sample) {
      Measure diagram = checked_diagram(samples, sample, position);
      if (options.essential) read_births(diagram, own_births);
      births.append(own_births);
      if (diagram.size() > 0 && diagram.dimension() == 2) diagrams.push_back(std::move(diagram));
      pulse();
    }
    summary.sketches[2 * position + 1].measures.emplace_back(std::move(births.points), std::move(births.weights));
  });
  return summary;
}

// Atol gives points that are all in one place the bandwidth 1, in whatever unit. Here they get `lone_bandwidth`.
Codebook codebook_for(const std::vector<Measure>& measures, Atol_options options, double lone_bandwidth, Random& random,
                      Job& job) {
  options.quantiser = Quantiser::custom;
  options.custom_quantiser = [&](Points_view pooled, std::span<const double> weights) {
    return robust_centers(pooled, weights, options.n_centers, random, job);
  };
  Codebook codebook = Atol(options).fit(measures).codebooks().front();
  if (codebook.centers.rows() == 1 && codebook.diameter == 0)
    codebook.bandwidths = {std::max(lone_bandwidth, min_bandwidth)};
  return codebook;
}

}  // namespace

struct Diagram_atol::Fitted {
  Atol bars, births;
  std::vector<Diagram_reader> readers{};
};

Diagram_atol::Diagram_atol(Diagram_atol_options options) : options_(std::move(options)) { check(options_); }

const Diagram_atol::Fitted& Diagram_atol::fitted() const {
  if (!fitted_) throw std::logic_error("this Diagram_atol is not fitted yet");
  return *fitted_;
}

void Diagram_atol::adopt(Atol bars, Atol births) {
  auto fitted = std::make_shared<Fitted>(Fitted{std::move(bars), std::move(births)});
  require(fitted->bars.codebooks().size() == fitted->births.codebooks().size(),
          "each position needs a codebook of bars and one of births");
  const auto fits = [](const Codebook& codebook, std::size_t dimension, std::size_t most) {
    return codebook.centers.rows() == 0 || (codebook.centers.cols() == dimension && codebook.centers.rows() <= most);
  };
  for (const Codebook& own_bars : fitted->bars.codebooks()) {
    const Codebook& own_births = fitted->births.codebooks()[fitted->readers.size()];
    require(fits(own_bars, 2, options_.n_centers) &&
                fits(own_births, 1, options_.essential ? Diagram_atol_options::essential_columns : 0),
            "a codebook does not fit its columns");
    fitted->readers.emplace_back(own_bars, own_births, options_);
  }
  fitted_ = std::move(fitted);
}

std::size_t Diagram_atol::num_positions() const { return fitted().readers.size(); }

std::vector<Diagram_feature> Diagram_atol::features() const {
  std::vector<Diagram_feature> features;
  for (std::size_t position = 0; position < num_positions(); ++position) {
    std::ranges::move(fitted().readers[position].features(position), std::back_inserter(features));
  }
  return features;
}

Summary Diagram_atol::summarise(const Samples& part, const Execution& execution) const {
  Job job(execution);
  return detached(bars_and_births(part, options_, job), job);
}

Diagram_atol& Diagram_atol::fit(const Samples& samples, const Execution& execution) {
  Job job(execution);
  return fit(bars_and_births(samples, options_, job), execution);
}

Diagram_atol& Diagram_atol::fit(const Summary& total, const Execution& execution) {
  require(total.samples > 0 && !total.sketches.empty(), "cannot fit on no samples");
  require(total.sums.empty() && total.sketches.size() % 2 == 0, "this summary is not a Diagram_atol's");
  const std::size_t positions = total.sketches.size() / 2;
  Job job(execution);
  std::vector<Codebook> bar_codebooks(positions), birth_codebooks(positions);
  const auto fit_position = [&](std::size_t position) {
    Random random(options_.seed + position);
    const Pool all_bars(total.sketches[2 * position].measures, 2);
    const auto bars = sample_bars(all_bars, total.samples, options_.n_centers, random, job);
    const double half_length = bars.size() > 0 ? persistence_of(bars.points[0]) / 2 : 1;
    bar_codebooks[position] = codebook_for({bars}, {.n_centers = options_.n_centers}, half_length, random, job);
    const Atol_options for_births{.n_centers = Diagram_atol_options::essential_columns, .bandwidth_scale = birth_scale};
    birth_codebooks[position] = codebook_for(total.sketches[2 * position + 1].measures, for_births,
                                             birth_scale * unit_of(bar_codebooks[position]), random, job);
    job.advance();
  };
  job.begin("calibration", positions);
  job.for_each(positions, fit_position, positions >= job.threads());
  const auto has_centers = [](const Codebook& codebook) { return codebook.centers.rows() > 0; };
  require(std::ranges::any_of(bar_codebooks, has_centers) || std::ranges::any_of(birth_codebooks, has_centers),
          "the diagrams have no finite point off the diagonal",
          options_.essential ? ", and no essential class" : ", and essential classes are left out",
          ", so every feature would be 0");
  adopt(Atol({}, std::move(bar_codebooks)), Atol({}, std::move(birth_codebooks)));
  return *this;
}

Matrix<double> Diagram_atol::transform(const Samples& samples, const Execution& execution) const {
  const auto& readers = fitted().readers;
  check_positions(samples, readers.size());
  const std::size_t columns = readers.front().columns();
  Matrix<double> features(samples.rows(), readers.size() * columns);
  Job job(execution);
  job.begin("features", samples.rows());
  for_each_sample(samples, job, [&](std::size_t sample, Pulse& pulse) {
    for (std::size_t position = 0; position < readers.size(); ++position) {
      readers[position].read(checked_diagram(samples, sample, position),
                             features[sample].subspan(position * columns, columns), pulse);
    }
  });
  return features;
}

Matrix<double> Diagram_atol::contributions(std::span<const Measure> sample, const Execution& execution) const {
  const auto& readers = fitted().readers;
  const Table table(sample.data(), 1, sample.size());
  check_positions(table, readers.size());
  const std::size_t columns = readers.front().columns();
  Matrix<double> rows(0, readers.size() * columns);
  Job job(execution);
  Pulse pulse(job);
  for (std::size_t position = 0; position < readers.size(); ++position) {
    const Matrix<double> own = readers[position].contributions(checked_diagram(table, 0, position), pulse);
    const std::size_t first = rows.rows();
    rows.resize(first + own.rows());
    for (std::size_t i = 0; i < own.rows(); ++i) std::ranges::copy(own[i], &rows[first + i][position * columns]);
  }
  return rows;
}

std::string Diagram_atol::to_json(std::string_view notes) const {
  return wrap_model("diagram_atol",
                    {{"n_centers", options_.n_centers},
                     {"scales", options_.scales},
                     {"essential", options_.essential},
                     {"bars", atol_to_json(fitted().bars)},
                     {"births", atol_to_json(fitted().births)}},
                    notes);
}

Diagram_atol Diagram_atol::from_json(std::string_view text) {
  Diagram_atol model;
  unwrap_model(text, "diagram_atol", [&](const Json& body) {
    const Json& scales = list_at(body, "scales");
    model = Diagram_atol({count_from(body.at("n_centers"), Diagram_atol_options::max_columns, "n_centers"),
                          numbers_from(scales, scales.size(), "scales"), body.at("essential").get<bool>()});
    model.adopt(atol_from_json(body.at("bars")), atol_from_json(body.at("births")));
  });
  return model;
}

}  // namespace Gudhi::ext

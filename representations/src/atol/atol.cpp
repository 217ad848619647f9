#include <gudhi_ext/atol.h>

#include "common/src/kmeans/kmeans.h"
#include "common/src/runtime/errors.h"
#include "representations/src/atol/calibration.h"
#include "representations/src/atol/checked_measure.h"
#include "representations/src/atol/contrast.h"
#include "representations/src/atol/option_checks.h"

namespace Gudhi::ext {
namespace {

std::size_t required_dimension(const Codebook& codebook) {
  return codebook.centers.rows() > 0 ? codebook.centers.cols() : 0;
}

}  // namespace

Matrix<Measure> as_measures(const Matrix<Points>& table) {
  Matrix<Measure> measures(table.rows(), table.cols());
  std::ranges::copy(table.values(), measures.data());
  return measures;
}

Matrix<Measure> as_measures(Matrix<Points>&& table) {
  const auto kept = std::make_shared<const Matrix<Points>>(std::move(table));
  Matrix<Measure> measures = as_measures(*kept);
  for (Measure& measure : measures.values()) measure.owner = kept;
  return measures;
}

struct Atol::Fitted {
  std::vector<Codebook> codebooks;
  std::vector<Contrast_sums> kernels;
  std::vector<std::size_t> first_columns{0};
};

Atol::Atol(Atol_options options) : options_(std::move(options)) { check_options(options_); }

Atol::Atol(Atol_options options, std::vector<Codebook> codebooks) : Atol(std::move(options)) {
  require(!codebooks.empty(), "a fitted Atol needs a codebook");
  for (Codebook& codebook : codebooks) {
    const std::size_t count = codebook.centers.rows();
    if (codebook.masses.empty()) codebook.masses.resize(count);
    check_center_count(codebook.columns);
    require(count <= codebook.columns && codebook.bandwidths.size() == count && codebook.masses.size() == count &&
                (count == 0 || codebook.centers.cols() > 0),
            "a codebook needs a column, coordinates, a bandwidth and a mass for each centre");
    require_coordinates(codebook.centers, "the centres");
    check_bandwidths(codebook.bandwidths);
    for (double mass : codebook.masses) require(mass >= 0 && mass < infinity, "a centre has the mass ", mass);
    require(codebook.diameter >= 0 && codebook.diameter < infinity, "a codebook has the diameter ", codebook.diameter);
  }
  adopt(std::move(codebooks));
}

void Atol::adopt(std::vector<Codebook> codebooks) {
  auto fitted = std::make_shared<Fitted>(Fitted{std::move(codebooks), {}});
  for (const Codebook& codebook : fitted->codebooks) {
    fitted->kernels.emplace_back(codebook, options_.contrast);
    fitted->first_columns.push_back(fitted->first_columns.back() + codebook.columns);
  }
  fitted_ = std::move(fitted);
}

const Atol::Fitted& Atol::fitted() const {
  if (!fitted_) throw std::logic_error("this Atol is not fitted yet");
  return *fitted_;
}

const std::vector<Codebook>& Atol::codebooks() const { return fitted().codebooks; }

std::size_t Atol::num_features() const { return fitted().first_columns.back(); }

Atol& Atol::partial_fit(const Samples& samples, const Execution& execution) {
  check_fit(samples.rows(), samples.cols(), options_);
  check_has_weights(samples, options_);
  require(options_.quantiser == Quantiser::lloyd || options_.quantiser == Quantiser::macqueen,
          "partial_fit makes MacQueen's updates, so it needs the default quantiser or that one");
  std::vector<Codebook> codebooks = fitted_ ? fitted_->codebooks : std::vector<Codebook>(samples.cols());
  check_positions(samples, codebooks.size());
  Job job(execution);
  job.for_each(codebooks.size(), [&](std::size_t position) {
    Codebook& codebook = codebooks[position];
    Column column = column_of(samples, position, required_dimension(codebook), options_, job);
    codebook = calibrate_further(codebook, std::move(column.measures), column.dimension, options_, position, job);
  });
  adopt(std::move(codebooks));
  return *this;
}

Matrix<double> Atol::transform(const Samples& samples, const Execution& execution) const {
  const Fitted& model = fitted();
  check_positions(samples, model.codebooks.size());
  check_has_weights(samples, options_);
  Job job(execution);
  Matrix<double> features(samples.rows(), num_features());

  // A large measure is summed in parts, the same ones on any number of threads.
  constexpr std::size_t part_work = 1 << 22;
  const auto work_of = [&](std::size_t sample, std::size_t position) {
    return (samples[sample][position].size() + 4) * (model.codebooks[position].centers.values().size() + 32);
  };
  const auto vectorise = [&](std::size_t sample, std::size_t position) {
    const Codebook& codebook = model.codebooks[position];
    const Measure measure = checked_measure({samples, sample, position}, required_dimension(codebook), options_);
    const auto out = features[sample].subspan(model.first_columns[position], codebook.centers.rows());
    const std::size_t count = std::min<std::size_t>(work_of(sample, position) / part_work, 1024);
    if (count < 2) return model.kernels[position].add(measure, 0, measure.size(), out.data());
    Matrix<double> parts(count, out.size() + 8);  // padded, so that threads share no cache line
    job.for_each(count, [&](std::size_t i) {
      model.kernels[position].add(measure, i * measure.size() / count, (i + 1) * measure.size() / count,
                                  parts[i].data());
    });
    for (std::size_t i = 0; i < count; ++i) add_scaled(out, 1, parts[i]);
  };

  std::vector<std::size_t> group_starts{0};
  std::size_t total_work = 0, heaviest = 0;
  for (std::size_t sample = 0, work = 0; sample < samples.rows(); ++sample) {
    for (std::size_t position = 0; position < samples.cols(); ++position) work += work_of(sample, position);
    if (work < part_work / 8 && sample + 1 < samples.rows()) continue;
    group_starts.push_back(sample + 1);
    heaviest = std::max(heaviest, work);
    total_work += std::exchange(work, 0);
  }
  const auto vectorise_group = [&](std::size_t group) {
    for (std::size_t sample = group_starts[group]; sample < group_starts[group + 1]; ++sample) {
      for (std::size_t position = 0; position < samples.cols(); ++position) vectorise(sample, position);
    }
    job.advance(group_starts[group + 1] - group_starts[group]);
  };
  const bool one_dominates = heaviest > 2 * part_work && heaviest * 4 * job.threads() > total_work;
  job.begin("features", samples.rows());
  job.for_each(group_starts.size() - 1, std::cref(vectorise_group), !one_dominates);
  return features;
}

std::vector<Cell_sums> Atol::cell_sums(const Samples& samples, const Execution& execution) const {
  check_positions(samples, codebooks().size());
  check_has_weights(samples, options_);
  Job job(execution);
  std::vector<Cell_sums> sums;
  for (const Codebook& codebook : codebooks()) {
    const Column column = column_of(samples, sums.size(), required_dimension(codebook), options_, job);
    sums.push_back(ext::cell_sums(Pool(column.measures, column.dimension), codebook.centers, job));
  }
  return sums;
}

Matrix<double> contrast_values(Points_view points, const Codebook& codebook, Contrast contrast,
                               const Execution& execution) {
  std::vector<Measure> singletons;
  for (std::size_t i = 0; i < points.rows(); ++i) singletons.emplace_back(points.slice(i, i + 1));
  return Atol({.contrast = contrast}, {codebook}).transform(singletons, execution);
}

}  // namespace Gudhi::ext

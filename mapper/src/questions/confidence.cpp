#include <gudhi_ext/mapper_questions.h>

#include "common/src/neighbours/cloud_space.h"
#include "common/src/neighbours/resampled_space.h"
#include "common/src/runtime/errors.h"
#include "mapper/src/complex/patch_clustering.h"
#include "mapper/src/complex/stages.h"
#include "mapper/src/questions/features.h"
#include "mapper/src/questions/holes.h"

namespace Gudhi::ext {
namespace {

constexpr std::size_t max_resamples = 1'000'000;
constexpr std::size_t feature_kinds = 4;
constexpr double bottleneck_slack = 1e-3;  // in intervals

// A resample keeps 63% of the points. Lists three times as long as it needs nearly always hold enough of those, so one
// search serves all the resamples. The whole cloud's graph makes its own, since an approximate search for longer lists
// may find other neighbours than the fit did.
Neighbour_lists lists_for_resamples(const Metric_space& space, const Mapper_options& options, Job& job) {
  if (!uses_neighbour_graph(options)) return {};
  job.begin("neighbours", space.size());
  return space.neighbours(std::min(space.size(), 3 * list_length_for(space.size(), options.hdbscan.min_samples)), job);
}

// In increasing order, so that a clusterer gets its rows as it did in the fit.
std::vector<Index> draw_rows(std::size_t rows, Random random) {
  std::vector<Index> copies(rows), drawn;
  for (std::size_t draw = 0; draw < rows; ++draw) ++copies[random.below(rows)];
  for (Index row = 0; row < rows; ++row) drawn.insert(drawn.end(), copies[row], row);
  return drawn;
}

// Each row keeps its lens values and its intervals; the clusters are found afresh.
class Bootstrap {
 public:
  Bootstrap(const Mapper_complex& complex, const Cloud& cloud, const Mapper_options& options, std::size_t lens,
            Job& job)
      : options_(options),
        lens_(lens),
        space_(Cloud_space::of(cloud, job)),
        whole_(cloud, *space_, options.hdbscan.min_samples, job),
        covers_(covers_of(complex, whole_, options)),
        lists_(lists_for_resamples(*space_, options, job)),
        features_(complex, covers_[lens], job) {
    options_.max_dimension = std::min<std::size_t>(2, options.max_dimension.value_or(2));
  }

  const Nerve_features& features() const { return features_; }

  // From the complex's diagram of each kind to that of a resample.
  void measure_resample(Random random, std::span<double> distances, Job& job) const {
    const std::vector<Index> drawn = draw_rows(whole_.size(), random);
    const auto space = resampled_space(*space_, lists_, drawn, job);
    Surveyed_cloud resample(whole_.cloud(), *space, options_.hdbscan.min_samples, job, drawn);
    std::vector<Interval_cover> covers;
    for (const Interval_cover& cover : covers_) covers.push_back(cover.restricted_to(drawn));
    const Nerve_features found(complex_over(covers, resample, options_, job), covers[lens_], job);
    for (std::size_t number = 0; number < feature_kinds; ++number) {
      const auto kind = static_cast<Mapper_feature::Kind>(number);
      distances[number] = bottleneck_bound(features_.diagram(kind), found.diagram(kind), bottleneck_slack);
    }
  }

  bool is_loop_without_hole(const Mapper_feature& feature, const Mapper_complex& complex, Job& job) {
    return feature.kind == Mapper_feature::Kind::loop && uses_neighbour_graph(options_) &&
           !has_hole(feature.nodes, complex, whole_, lists_, job);
  }

 private:
  Mapper_options options_;
  std::size_t lens_;
  std::unique_ptr<const Cloud_space> space_;
  Surveyed_cloud whole_;
  std::vector<Interval_cover> covers_;
  Neighbour_lists lists_;
  Nerve_features features_;
};

}  // namespace

std::vector<Mapper_feature> confidence(const Mapper_complex& complex, const Cloud& cloud, const Mapper_options& options,
                                       const Confidence_options& bootstrap, const Execution& execution) {
  const std::size_t resamples = bootstrap.resamples;
  require(resamples >= 1 && resamples <= max_resamples, "the resamples must number between 1 and the limit of ",
          max_resamples, "; got ", resamples);
  check(complex, cloud, options);
  require(bootstrap.lens < complex.lenses.cols(), "the complex has ", complex.lenses.cols(),
          " lenses, which count from 0; got the lens ", bootstrap.lens);
  Job job(execution);
  Bootstrap resampler(complex, cloud, options, bootstrap.lens, job);

  Matrix<double> distances(resamples, feature_kinds);
  const auto measure = [&](std::size_t resample) {
    Job quiet({.on_progress = [&](const Progress&) { job.poll(); }});  // keeps a resample's stages to itself
    resampler.measure_resample(Random(scrambled(bootstrap.seed) + resample), distances[resample], quiet);
    job.advance();
  };
  job.begin("bootstrap", resamples);
  job.for_each(resamples, measure, !has_own_clusterer(options));

  // A feature lies half its length from the diagonal, so any nearer diagram must match it with one of its own.
  std::vector<Mapper_feature> features = resampler.features().list(job);
  for (Mapper_feature& feature : features) {
    const auto holds_it = [&](std::size_t resample) {
      return distances[resample][std::to_underlying(feature.kind)] < (feature.high - feature.low) / 2 ? 1.0 : 0.0;
    };
    feature.confidence = sum_of(resamples, holds_it) / static_cast<double>(resamples);
    if (feature.confidence > 0 && resampler.is_loop_without_hole(feature, complex, job)) feature.confidence = 0;
  }
  return features;
}

}  // namespace Gudhi::ext

#include "representations/src/diagram_features/diagram_reader.h"

#include "representations/src/atol/checked_measure.h"

namespace Gudhi::ext {
namespace {

constexpr std::array bar_statistics{Statistic::count, Statistic::persistence, Statistic::share, Statistic::longest};

// Learners that work in single precision can still take the features of a fill value.
constexpr double max_length = 1e30;

Codebook at_scales(const Codebook& codebook, std::span<const double> scales) {
  Codebook repeated{0, Points(0, 2), {}, {}};
  for (double scale : scales) {
    for (std::size_t i = 0; i < codebook.centers.rows(); ++i) {
      repeated.centers.append(codebook.centers[i]);
      repeated.bandwidths.push_back(std::clamp(scale * codebook.bandwidths[i], min_bandwidth, max_bandwidth));
    }
  }
  return repeated;
}

}  // namespace

double unit_of(const Codebook& bars) { return bars.bandwidths.empty() ? 1 : quantile_of(bars.bandwidths, 0.5); }

void read_births(const Measure& diagram, Weighted_points<>& births) {
  births.resize(0);
  const auto read = [&](auto points) {
    for (std::size_t row = 0; row < diagram.size(); ++row) {
      const double first = points[row].front(), last = points[row].back();
      const bool is_essential = points.cols() == 1 ? std::isfinite(first) : std::isinf(first) != std::isinf(last);
      if (!is_essential) continue;
      const double weight = diagram.factor * (diagram.weights.empty() ? 1 : diagram.weights[row]);
      require(weight >= 0 && weight < infinity, "an essential class has the weight ", weight);
      births.append(std::array{std::isinf(first) ? last : first}, weight);
    }
  };
  std::visit(read, diagram.points);
}

Diagram_reader::Diagram_reader(const Codebook& bars, const Codebook& births, const Diagram_atol_options& options)
    : scales_(options.scales),
      columns_(bar_statistics.size() * options.scales.size() * options.n_centers +
               (options.essential ? Diagram_atol_options::essential_columns : 0)),
      bars_(at_scales(bars, options.scales)),
      births_(births),
      bar_kernel_(bars_, Contrast::gaussian),
      birth_kernel_(births_, Contrast::gaussian),
      per_unit_(1 / unit_of(bars)) {}

template <class T>
std::span<T> Diagram_reader::block_of(Statistic statistic, std::span<T> row) const {
  if (statistic == Statistic::essential)
    return row.last(Diagram_atol_options::essential_columns).first(births_.centers.rows());
  return row.subspan(static_cast<std::size_t>(statistic) * bars_.centers.rows(), bars_.centers.rows());
}

std::vector<Diagram_feature> Diagram_reader::features(std::size_t position) const {
  std::vector<Diagram_feature> features(columns_, {.position = position});
  const auto describe = [&](Statistic statistic, const Codebook& codebook, std::span<const double> scales) {
    const auto block = block_of(statistic, std::span(features));
    for (std::size_t i = 0; i < block.size(); ++i) {
      const Point center = codebook.centers[i];
      block[i] = {position,
                  statistic,
                  {center.begin(), center.end()},
                  scales[i * scales.size() / block.size()],
                  codebook.bandwidths[i]};
    }
  };
  for (Statistic statistic : bar_statistics) describe(statistic, bars_, scales_);
  describe(Statistic::essential, births_, std::array{birth_scale});
  return features;
}

double Diagram_reader::add(const Measure& diagram, std::span<double> row, Pulse& pulse) const {
  thread_local Weighted_points<> bars(2), births(1);
  if (births_.centers.rows() > 0) {
    read_births(diagram, births);
    birth_kernel_.add(births, 0, births.size(), block_of(Statistic::essential, row).data());
  }
  if (diagram.dimension() != 2) return 0;
  const Bar_sums sums{block_of(Statistic::count, row).data(), block_of(Statistic::persistence, row).data(),
                      block_of(Statistic::longest, row).data()};
  std::array<double, contrast_run> lengths;
  double total_length = 0;
  for (std::size_t begin = 0; begin < diagram.size(); begin += contrast_run) {
    const std::size_t count = copy_points(diagram, begin, std::min(diagram.size(), begin + contrast_run), true, bars);
    for (std::size_t i = 0; i < count; ++i) {
      lengths[i] = std::min(persistence_of<double>(bars.points[i]) * per_unit_, max_length);
      if (lengths[i] == 0) bars.weights[i] = 0;
      total_length += bars.weights[i] * lengths[i];
    }
    bar_kernel_.add_bars({bars.points.data(), bars.weights.data(), lengths.data(), count}, sums);
    pulse();
  }
  return total_length;
}

void Diagram_reader::set_shares(std::span<double> row, double total_length) const {
  if (total_length > 0)
    add_scaled(block_of(Statistic::share, row), 1 / total_length, block_of(Statistic::persistence, row));
}

void Diagram_reader::read(const Measure& diagram, std::span<double> row, Pulse& pulse) const {
  set_shares(row, add(diagram, row, pulse));
}

Matrix<double> Diagram_reader::contributions(const Measure& diagram, Pulse& pulse) const {
  Matrix<double> rows(diagram.size(), columns_);
  double total_length = 0;
  for (std::size_t i = 0; i < rows.rows(); ++i) total_length += add(point_of(diagram, i), rows[i], pulse);
  std::vector<std::size_t> winners(bars_.centers.rows());
  for (std::size_t i = 0; i < rows.rows(); ++i) {
    set_shares(rows[i], total_length);
    // The first of the greatest terms is all of a maximum.
    for (std::size_t column = 0; column < winners.size() && i > 0; ++column) {
      double& own = block_of(Statistic::longest, rows[i])[column];
      double& best = block_of(Statistic::longest, rows[winners[column]])[column];
      if (own > best) winners[column] = i;
      (own > best ? best : own) = 0;
    }
  }
  return rows;
}

}  // namespace Gudhi::ext

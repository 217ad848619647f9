#include "mapper/src/spine/phases/column_survey.h"

#include "common/src/containers/table_rows.h"
#include "common/src/runtime/errors.h"
#include "mapper/src/spine/phases/column_levels.h"

namespace Gudhi::ext::spine {
namespace {

// The bounds lie this share of the values' range beyond them.
constexpr double bound_margin = 0.25;
// The share on each side that is clipped for a deviation, so that a long tail does not flatten the rest.
constexpr double clipped_share = 1e-3;

struct Variances {
  double total = 0, within = 0;

  double share_between() const { return total > 0 ? 1 - within / total : 0; }
};

class Surveyor {
 public:
  Surveyor(std::span<const int> labels, std::size_t classes, std::size_t columns)
      : labels_(labels), class_sizes_(classes), rows_(static_cast<double>(labels.size())) {
    for (int label : labels) ++class_sizes_[label];
    // By chance, a share between the classes is a chi-square over the number of rows. About one column passes this.
    const auto freedom = static_cast<double>(classes - 1);
    const double surprise = std::log(static_cast<double>(columns));
    chance_ = (freedom + std::sqrt(2 * freedom * surprise) + surprise) / rows_;
  }

  Column survey(std::size_t number, std::span<const Sparse_entry> entries) const {
    const Column_levels levels(entries, labels_.size());
    Column column{levels.quantile(0.5), levels.share_off_median(), {}, {}};
    if (levels.is_constant()) {
      column.tamed.bounds = column.normalised.bounds = {column.median, column.median};
      return column;
    }
    const double spread = levels.greatest() - levels.least();
    require(spread >= min_spread, "the values of column ", number, " lie within ", spread,
            " of each other, below the limit of ", min_spread, "; rescale the column, or drop it");
    column.tamed = measured(levels.taming(), levels, entries);
    column.normalised = measured(levels.normalising(), levels, entries);

    const Warped_column& normal = column.normalised;
    const double middle = normal.warp(column.median);
    const auto distance = [&](double value) { return std::abs(normal.warp(value) - middle); };
    const double by_place = 1 - square(normal.deviation_within / normal.deviation);
    const double by_spread = variances_of(entries, distance).share_between();
    column.relevance = std::max(0.0, std::max(by_place, by_spread) - chance_);
    return column;
  }

 private:
  template <class Function>
  Variances variances_of(std::span<const Sparse_entry> entries, const Function& function) const {
    // Taken from the rows that have no entry, if there are any, so that those add nothing.
    const double base = function(entries.size() < labels_.size() ? 0 : entries.front().value);
    std::vector<double> sums(class_sizes_.size());
    double squares = 0;
    for (const auto [place, value] : entries) {
      const double offset = function(value) - base;
      sums[labels_[place]] += offset;
      squares += square(offset);
    }
    const double of_classes = sum_of(sums.size(), [&](std::size_t c) { return square(sums[c]) / class_sizes_[c]; });
    const double of_all = square(std::reduce(sums.begin(), sums.end())) / rows_;
    return {std::max(0.0, squares - of_all) / rows_, std::max(0.0, squares - of_classes) / rows_};
  }

  Warped_column measured(Warp warp, const Column_levels& levels, std::span<const Sparse_entry> entries) const {
    double low = levels.quantile(clipped_share), high = levels.quantile(1 - clipped_share);
    if (low == high) std::tie(low, high) = std::pair(levels.least(), levels.greatest());
    const auto [total, within] =
        variances_of(entries, [&](double value) { return warp(std::clamp(value, low, high)); });
    const double least = warp(levels.least()), greatest = warp(levels.greatest());
    const double margin = bound_margin * (greatest - least);
    const std::array bounds{std::max(warp.inverse(least - margin), -max_coordinate),
                            std::min(warp.inverse(greatest + margin), max_coordinate)};
    return {std::move(warp), std::sqrt(total), std::sqrt(within), bounds};
  }

  std::span<const int> labels_;
  std::vector<double> class_sizes_;
  double rows_, chance_;
};

}  // namespace

std::vector<Column> survey_columns(const Table& table, std::span<const Index> rows, std::span<const int> labels,
                                   std::size_t classes, Job& job) {
  const Surveyor surveyor(labels, classes, table.cols());
  std::vector<Column> columns(table.cols());
  for_each_column(table, rows, job, [&](std::size_t k, std::span<const Sparse_entry> entries) {
    if (entries.size() > 1000) job.poll();
    columns[k] = surveyor.survey(k, entries);
  });
  return columns;
}

}  // namespace Gudhi::ext::spine

// Three questions about a Mapper complex: where new points belong, what sets some nodes apart, and which features to
// trust.
#pragma once

#include <gudhi_ext/mapper.h>

#include <memory>

namespace Gudhi::ext {

/// Finds the nodes of new points. It can be shared between threads.
class Mapper_locator {
 public:
  /// The cloud and the options are those that built the complex. No argument need outlive this.
  Mapper_locator(const Mapper_complex& complex, const Cloud& cloud, const Mapper_options& options = {},
                 const Execution& execution = {});

  /// The nodes of each point, in increasing order: those of the nearest training row, or none if that is further than
  /// an edge of the neighbour graph could reach. With precomputed distances, a point is its distances to those rows.
  ///
  /// `lenses` may hold a row of values for each point, with NaN for an unknown one. The nearest row is then looked for
  /// among the point's neighbours that lie in the same intervals.
  std::vector<std::vector<Index>> locate(const Table& points, Matrix_view<double> lenses = {},
                                         const Execution& execution = {}) const;

 private:
  class Implementation;
  std::shared_ptr<const Implementation> implementation_;
};

/// The condition on one column that best tells a group of rows from the others.
struct Column_contrast {
  /// How a cell meets the condition. NaN is a missing cell. `none` means that no condition favours the group.
  enum class Relation : std::uint8_t { none, above, at_most, equal, missing, present };

  /// From 0 to 1. For numbers without missing cells, this is the Kolmogorov-Smirnov statistic.
  double effect() const { return share - share_elsewhere; }

  Index column = 0;                    ///< Its number in the table.
  Relation relation = Relation::none;  ///< See `Relation`.
  double value = 0;                    ///< The category or the threshold, which is a value of the column.
  double next_value = 0;               ///< The column's least value above the threshold.
  double share = 0;                    ///< Of the group's rows that meet the condition.
  double share_elsewhere = 0;          ///< Of the other rows.
};

/// The settings of `contrast_columns` and `describe`.
struct Contrast_options {
  std::vector<Index> categorical{};    ///< The columns whose values are only codes of categories.
  std::size_t max_columns = SIZE_MAX;  ///< The most contrasts to return for a group.
};

/// For each group of increasing row numbers, the contrasts of the columns, with the largest effect first. A sparse
/// table's empty columns are left out.
std::vector<std::vector<Column_contrast>> contrast_columns(const Table& table,
                                                           std::span<const std::vector<Index>> groups,
                                                           const Contrast_options& options = {},
                                                           const Execution& execution = {});

/// What sets the rows of some nodes apart. The table has a row for each training row, and any columns.
std::vector<Column_contrast> describe(const Mapper_complex& complex, std::span<const Index> nodes, const Table& table,
                                      const Contrast_options& options = {}, const Execution& execution = {});

/// A point of the complex's extended persistence diagram, where a node's height is the mean place of its rows in the
/// cover of one lens.
struct Mapper_feature {
  /// Flares are branches that point down or up the lens.
  enum class Kind : std::uint8_t { component, loop, downward_flare, upward_flare };

  Kind kind = Kind::component;  ///< See `Kind`.
  std::vector<Index> nodes{};   ///< In order round a loop, and otherwise increasing.
  double low = 0;               ///< The height of its lower end, in intervals.
  double high = 0;              ///< That of its upper end. A component reaches half an interval beyond its nodes.
  /// The share of the resamples whose diagram of this kind is so near, in bottleneck distance, that it must hold the
  /// feature too. It is 0 for a loop of the neighbour graph that can be crossed in steps as short as its own.
  double confidence = 0;
};

/// The settings of `confidence`.
struct Confidence_options {
  std::size_t resamples = 100;  ///< Each draws as many rows as there are, with replacement.
  std::size_t lens = 0;         ///< The one that gives the heights.
  std::uint64_t seed = 0;       ///< For the resamples.
};

/// The features of a complex, by kind and then with the longest first, and how sure each is by the bootstrap of
/// Carrière, Michel and Oudot (2018). The cloud and the options are those that built the complex.
std::vector<Mapper_feature> confidence(const Mapper_complex& complex, const Cloud& cloud,
                                       const Mapper_options& options = {}, const Confidence_options& bootstrap = {},
                                       const Execution& execution = {});

}  // namespace Gudhi::ext

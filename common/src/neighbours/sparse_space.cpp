#include "common/src/containers/narrowed_table.h"
#include "common/src/containers/table_rows.h"
#include "common/src/neighbours/cloud_space.h"
#include "common/src/neighbours/sphere.h"
#include "common/src/runtime/errors.h"

namespace Gudhi::ext {
namespace {

// A point is its sparse row, less a shift in every coordinate: the row's mean for the correlation, and otherwise 0.
class Sparse_space : public Cloud_space {
 public:
  Sparse_space(const Sparse_view& points, Distance distance, Job& job)
      : dimension_(points.cols), distance_(distance), used_(used_columns(points)), rows_(used_.size()) {
    std::vector<Sparse_point> read;
    for (std::size_t row = 0; row < points.rows(); ++row) read.push_back(read_row(points, row, rows_));
    const auto compare = [&](Index a, Index b) {
      return std::lexicographical_compare_three_way(rows_[a].begin(), rows_[a].end(), rows_[b].begin(), rows_[b].end());
    };
    number_rows(points.rows(), compare, job);
    for (Index row : first_rows()) {
      shifts_.push_back(read[row].shift);
      norms_.push_back(read[row].norm);
    }
    index_columns();
  }

  void squared_distances(Index from, std::span<double> out) const override {
    measure(row_of(from), {shifts_[from], norms_[from]}, out);
    // Distinct points stay apart, whatever the expansion has cancelled.
    for (std::size_t i = 0; i < size(); ++i) out[i] = std::max(out[i], cancelled * (norms_[from] + norms_[i]));
    out[from] = 0;
  }

  std::vector<double> inner_products(std::span<const double> weights, Index /*origin*/) const override {
    std::vector<double> sum(columns_.rows()), products(size());
    for (Index point = 0; point < size(); ++point) {
      for (const auto& [column, value] : row_of(point)) sum[column] += weights[point] * value;
    }
    const double shift = dot(weights, shifts_);
    for (Index point = 0; point < size(); ++point) {
      products[point] = -static_cast<double>(dimension_) * shifts_[point] * shift;
      for (const auto& [column, value] : row_of(point)) products[point] += value * sum[column];
    }
    return products;
  }

  Search search(Job& /*job*/) const override {
    return [this](const Table& rows, std::size_t count, Job& job) {
      return scan(rows.rows(), count, job, [&](Index row, std::span<double> out) {
        Sparse_rows entries(used_.size());
        const Sparse_point point = read_row(rows, row, entries);
        measure(entries[0], point, out);
        // A row of the cloud is to be at no distance from itself.
        for (std::size_t i = 0; i < size(); ++i) out[i] = std::max(0.0, out[i] - cancelled * (point.norm + norms_[i]));
      });
    };
  }

 private:
  struct Sparse_point {
    double shift, norm;  // the norm is squared
  };

  // The share of the squared norms that round-off leaves in a squared distance.
  static constexpr double cancelled = 1e-15;

  std::span<const Sparse_entry> row_of(Index point) const { return rows_[first_rows()[point]]; }

  // Adds a row to `entries`. Only the columns in use have a number there, since hashed features have millions of
  // others.
  Sparse_point read_row(const Table& table, std::size_t row, Sparse_rows& entries) const {
    std::vector<std::size_t> columns;
    std::vector<double> values;
    for_each_entry(table, row, [&](std::size_t column, double value) {
      columns.push_back(column);
      values.push_back(value);
    });
    const double shift = distance_ == Distance::euclidean ? 0 : scale_to_sphere(values, dimension_, distance_, row);
    double squares = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
      squares += square(values[i]);
      const auto place = std::ranges::lower_bound(used_, columns[i]);
      if (place != used_.end() && *place == columns[i]) entries.add(place - used_.begin(), values[i]);
    }
    entries.end_row();
    return {shift, squares - static_cast<double>(dimension_) * square(shift)};
  }

  void measure(std::span<const Sparse_entry> entries, Sparse_point from, std::span<double> out) const {
    const double shift = 2 * static_cast<double>(dimension_) * from.shift;
    for (std::size_t i = 0; i < size(); ++i) out[i] = from.norm + norms_[i] + shift * shifts_[i];
    for (const auto& [column, value] : entries) {
      for (const auto& [point, other] : columns_[column]) out[point] -= 2 * value * other;
    }
  }

  void index_columns() {
    Sparse_rows distinct(rows_.cols());
    for (Index point = 0; point < size(); ++point) {
      for (const auto& [column, value] : row_of(point)) distinct.add(column, value);
      distinct.end_row();
    }
    columns_ = distinct.transposed();
  }

  std::size_t dimension_;
  Distance distance_;
  std::vector<Index> used_;
  Sparse_rows rows_;     // of the cloud
  Sparse_rows columns_;  // of the distinct points
  std::vector<double> shifts_, norms_;
};

}  // namespace

std::unique_ptr<Cloud_space> sparse_space(const Sparse_view& points, Distance distance, Job& job) {
  require_table(points);
  return std::make_unique<Sparse_space>(points, distance, job);
}

}  // namespace Gudhi::ext

#include "common/src/containers/narrowed_table.h"
#include "common/src/containers/table_rows.h"
#include "common/src/neighbours/spaces.h"
#include "common/src/runtime/errors.h"

namespace Gudhi::ext {
namespace {

// A point is its sparse row, less a shift in every coordinate: the row's mean for the correlation, and otherwise 0.
class Sparse_space : public Metric_space {
 public:
  Sparse_space(const Sparse_view& points, Distance distance, Job& job) : dimension_(static_cast<double>(points.cols)) {
    const std::vector<double> shifts = read_rows(points, distance);
    const auto compare = [&](Index a, Index b) {
      return std::lexicographical_compare_three_way(rows_[a].begin(), rows_[a].end(), rows_[b].begin(), rows_[b].end());
    };
    number_rows(points.rows(), compare, job);
    for (Index row : first_rows()) {
      shifts_.push_back(shifts[row]);
      double squares = 0;
      for (const auto& [column, value] : rows_[row]) squares += square(value);
      norms_.push_back(squares - dimension_ * square(shifts[row]));
    }
    index_columns();
  }

  void squared_distances(Index from, std::span<double> out) const override {
    for (std::size_t i = 0; i < size(); ++i)
      out[i] = norms_[from] + norms_[i] + 2 * dimension_ * shifts_[from] * shifts_[i];
    for (const auto& [column, value] : row_of(from)) {
      for (const auto& [point, other] : columns_[column]) out[point] -= 2 * value * other;
    }
    // Distinct points stay apart, whatever the expansion has cancelled.
    for (std::size_t i = 0; i < size(); ++i) out[i] = std::max(out[i], 1e-15 * (norms_[from] + norms_[i]));
    out[from] = 0;
  }

  std::vector<double> inner_products(std::span<const double> weights, Index /*origin*/) const override {
    std::vector<double> sum(columns_.rows()), products(size());
    for (Index point = 0; point < size(); ++point) {
      for (const auto& [column, value] : row_of(point)) sum[column] += weights[point] * value;
    }
    const double shift = dot(weights, shifts_);
    for (Index point = 0; point < size(); ++point) {
      products[point] = -dimension_ * shifts_[point] * shift;
      for (const auto& [column, value] : row_of(point)) products[point] += value * sum[column];
    }
    return products;
  }

 private:
  std::span<const Sparse_entry> row_of(Index point) const { return rows_[first_rows()[point]]; }

  // Returns the shifts. Only the columns in use get a number, since hashed features have millions of others.
  std::vector<double> read_rows(const Sparse_view& points, Distance distance) {
    const std::vector<Index> used = used_columns(points);
    rows_ = Sparse_rows(used.size());

    std::vector<double> shifts(points.rows()), values;
    for (std::size_t row = 0; row < points.rows(); ++row) {
      const std::int64_t begin = points.row_starts[row];
      values.assign(points.values.begin() + begin, points.values.begin() + points.row_starts[row + 1]);
      if (distance != Distance::euclidean) shifts[row] = scale_to_sphere(values, points.cols, distance, row);
      for (std::size_t i = 0; i < values.size(); ++i)
        rows_.add(std::ranges::lower_bound(used, points.columns[begin + i]) - used.begin(), values[i]);
      rows_.end_row();
    }
    return shifts;
  }

  void index_columns() {
    Sparse_rows distinct(rows_.cols());
    for (Index point = 0; point < size(); ++point) {
      for (const auto& [column, value] : row_of(point)) distinct.add(column, value);
      distinct.end_row();
    }
    columns_ = distinct.transposed();
  }

  double dimension_;
  Sparse_rows rows_;     // of the cloud
  Sparse_rows columns_;  // of the distinct points
  std::vector<double> shifts_, norms_;
};

}  // namespace

std::unique_ptr<Metric_space> sparse_space(const Sparse_view& points, Distance distance, Job& job) {
  require_table(points);
  return std::make_unique<Sparse_space>(points, distance, job);
}

}  // namespace Gudhi::ext

#include "common/src/neighbours/spaces.h"
#include "common/src/runtime/errors.h"

namespace Gudhi::ext {
namespace {

// Rows of (place, value) pairs, with no zeros.
struct Compressed {
  using Entry = std::pair<Index, double>;
  std::span<const Entry> operator[](std::size_t row) const {
    return {entries.data() + starts[row], starts[row + 1] - starts[row]};
  }

  std::vector<std::size_t> starts{0};
  std::vector<Entry> entries;
};

void check(const Sparse_view& points) {
  const auto starts = points.row_starts;
  require(points.rows() > 0 && points.cols > 0 && points.cols < no_index,
          "the points must have at least one row, and from 1 to ", no_index - 1, " columns; got the shape (",
          points.rows(), ", ", points.cols, ")");
  require(starts.front() == 0 && std::ranges::is_sorted(starts) &&
              std::cmp_less_equal(starts.back(), points.columns.size()) &&
              points.columns.size() == points.values.size(),
          "the sparse matrix is malformed: its row starts, columns and values disagree");
  double largest = 0;
  for (std::size_t row = 0; row < points.rows(); ++row) {
    for (std::int64_t i = starts[row], last = -1; i < starts[row + 1]; last = points.columns[i++]) {
      require(points.columns[i] > last && std::cmp_less(points.columns[i], points.cols), "the columns of row ", row,
              " must increase, and be below ", points.cols);
      require_coordinate(points.values[i], row, "the points");
      largest = std::max(largest, std::abs(points.values[i]));
    }
  }
  require_spread(largest);
}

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
    std::vector<double> sum(columns_.starts.size() - 1), products(size());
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
  std::span<const Compressed::Entry> row_of(Index point) const { return rows_[first_rows()[point]]; }

  // Returns the shifts. Only the columns in use get a number, since hashed features have millions of others.
  std::vector<double> read_rows(const Sparse_view& points, Distance distance) {
    std::vector<std::int64_t> used(points.columns.begin(), points.columns.begin() + points.row_starts.back());
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    columns_.starts.assign(used.size() + 1, 0);

    std::vector<double> shifts(points.rows()), values;
    for (std::size_t row = 0; row < points.rows(); ++row) {
      const std::int64_t begin = points.row_starts[row];
      values.assign(points.values.begin() + begin, points.values.begin() + points.row_starts[row + 1]);
      if (distance != Distance::euclidean) shifts[row] = scale_to_sphere(values, points.cols, distance, row);
      for (std::size_t i = 0; i < values.size(); ++i) {
        if (values[i] == 0) continue;
        rows_.entries.emplace_back(std::ranges::lower_bound(used, points.columns[begin + i]) - used.begin(), values[i]);
      }
      rows_.starts.push_back(rows_.entries.size());
    }
    return shifts;
  }

  void index_columns() {
    for (Index point = 0; point < size(); ++point) {
      for (const auto& [column, value] : row_of(point)) ++columns_.starts[column + 1];
    }
    std::partial_sum(columns_.starts.begin(), columns_.starts.end(), columns_.starts.begin());
    columns_.entries.resize(columns_.starts.back());
    std::vector<std::size_t> next = columns_.starts;
    for (Index point = 0; point < size(); ++point) {
      for (const auto& [column, value] : row_of(point)) columns_.entries[next[column]++] = {point, value};
    }
  }

  double dimension_;
  Compressed rows_;     // of the cloud
  Compressed columns_;  // of the distinct points
  std::vector<double> shifts_, norms_;
};

}  // namespace

std::unique_ptr<Metric_space> sparse_space(const Sparse_view& points, Distance distance, Job& job) {
  check(points);
  return std::make_unique<Sparse_space>(points, distance, job);
}

}  // namespace Gudhi::ext

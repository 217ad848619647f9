#include "common/src/neighbours/cloud_space.h"
#include "common/src/runtime/errors.h"

namespace Gudhi::ext {
namespace {

// Computed distances may miss symmetry, and a diagonal of zeros, by this share of a row's greatest.
constexpr double round_off = 1e-5;

void check(Matrix_view<double> distances, Job& job) {
  require(distances.rows() == distances.cols(), "precomputed distances must be a square matrix; got the shape (",
          distances.rows(), ", ", distances.cols(), ")");
  require_points(distances, "the distances");
  for (std::size_t a = 0; a < distances.rows(); ++a) {
    job.poll();
    const double slack = round_off * std::ranges::max(distances[a]);
    require(std::abs(distances[a][a]) <= slack, "the distance from row ", a, " to itself is ", distances[a][a],
            "; pass distances, not similarities");
    for (std::size_t b = 0; b < a; ++b) {
      require(distances[a][b] >= -slack, "the distance at (", a, ", ", b, ") is negative");
      require(std::abs(distances[a][b] - distances[b][a]) <= slack, "the distances are not symmetric at (", a, ", ", b,
              ")");
    }
  }
}

class Precomputed_space : public Cloud_space {
 public:
  Precomputed_space(Matrix_view<double> distances, Job& job) : distances_(distances) {
    // A row repeats the first one at no distance from it. The others go by the sum of their distances, which
    // the order of the rows does not change.
    std::vector<std::pair<double, Index>> keys;
    for (Index row = 0; row < distances.rows(); ++row) {
      const auto earlier = distances[row].first(row);
      const auto twin =
          static_cast<Index>(std::ranges::find_if(earlier, [](double value) { return value <= 0; }) - earlier.begin());
      keys.push_back(twin < row
                         ? keys[twin]
                         : std::pair(sum_of(distances.cols(), [&](std::size_t i) { return distances[row][i]; }), row));
    }
    number_rows(distances.rows(), [&](Index a, Index b) { return keys[a] <=> keys[b]; }, job);
  }

  void squared_distances(Index from, std::span<double> out) const override {
    const auto row = distances_[first_rows()[from]];
    for (std::size_t i = 0; i < size(); ++i) out[i] = std::max(square(row[first_rows()[i]]), 1e-300);
    out[from] = 0;
  }

  // Classical scaling: the terms of |x - y|^2 other than -2 <x, y> cancel, or are the same for every x.
  std::vector<double> inner_products(std::span<const double> weights, Index /*origin*/) const override {
    std::vector<double> by_row(distances_.rows()), products;
    for (std::size_t i = 0; i < size(); ++i) by_row[first_rows()[i]] = weights[i];
    for (Index row : first_rows()) {
      const auto distances = distances_[row];
      products.push_back(-sum_of(by_row.size(), [&](std::size_t i) { return by_row[i] * square(distances[i]); }) / 2);
    }
    return products;
  }

  Search search(Job& /*job*/) const override {
    return [this](const Table& rows, std::size_t count, Job& job) {
      require(rows.dense() != nullptr, "precomputed distances must be dense");
      return scan(rows.rows(), count, job, [&](Index row, std::span<double> out) {
        const Point distances = (*rows.dense())[row];
        const auto [least, greatest] = std::ranges::minmax(distances);
        require(least >= -round_off * greatest, "row ", row, " holds a negative distance");
        for (std::size_t i = 0; i < size(); ++i) out[i] = square(distances[first_rows()[i]]);
      });
    };
  }

 private:
  Matrix_view<double> distances_;
};

}  // namespace

std::unique_ptr<Cloud_space> precomputed_space(Matrix_view<double> distances, Job& job) {
  check(distances, job);
  return std::make_unique<Precomputed_space>(distances, job);
}

}  // namespace Gudhi::ext

#include "common/src/containers/numbering.h"
#include "common/src/containers/table_rows.h"
#include "common/src/neighbours/cell_search.h"
#include "common/src/neighbours/cloud_space.h"
#include "common/src/neighbours/sphere.h"
#include "common/src/runtime/errors.h"

namespace Gudhi::ext {
namespace {

// Up to this dimension a tree is quick. Above it, so many points can all be compared in a fraction of a second.
constexpr std::size_t max_tree_dimension = 6, max_exact_points = 16'384, cell_reach = 8192;

// The range of a column's values in some rows, without the outer two on each side, which may be fill values.
double inner_range(Points_view points, std::span<const Index> rows, std::size_t column) {
  constexpr std::size_t outer = 2;
  std::vector<double> levels;
  for (Index row : rows) levels.push_back(points[row][column]);
  sort_distinct(levels);
  return levels.size() > 2 * outer ? levels[levels.size() - 1 - outer] - levels[outer] : 0;
}

// The distance of the nearer tenth of all pairs. Where most rows hold fill values even that is one between fill values,
// so it is capped by the diagonal of the box that the other values span.
double usual_distance(Points_view points) {
  constexpr std::size_t pairs = 256;
  Random random(0);
  std::vector<Index> rows;
  std::vector<double> distances;
  while (distances.size() < pairs) {
    const std::size_t a = random.below(points.rows()), b = random.below(points.rows());
    if (a == b) continue;
    rows.push_back(static_cast<Index>(a));
    distances.push_back(squared_distance(points[a], points[b]));
  }
  const double near = quantile_of(std::move(distances), 0.1);
  double diagonal = 0;
  for (std::size_t k = 0; k < points.cols() && diagonal < near; ++k) diagonal += square(inner_range(points, rows, k));
  return std::sqrt(std::min(near, diagonal));
}

// Copies of a row that differ by round-off, even that of single precision, would fill each other's lists of neighbours.
// So points are numbered by their cells in a grid that is far finer than the usual distance.
std::vector<Index> grid_cells(Points_view points, Job& job) {
  constexpr double fineness = 3e-5;
  const double width = fineness * usual_distance(points);
  if (width < min_spread) return first_indices(points.rows());
  const auto find_cell = [&](std::size_t row, std::vector<double>& cell) {
    for (std::size_t k = 0; k < cell.size(); ++k) cell[k] = std::rint(points[row][k] / width);
  };

  Numbering numbering(points.rows());
  std::vector<Index> numbers(points.rows()), first_rows;
  std::vector<double> cell(points.cols()), other(points.cols());
  Pulse pulse(job);
  for (Index row = 0; row < points.rows(); ++row) {
    pulse();
    find_cell(row, cell);
    numbers[row] = numbering.number_of(hash_of(cell), [&](Index known) {
      find_cell(first_rows[known], other);
      return cell == other;
    });
    if (numbers[row] == first_rows.size()) first_rows.push_back(row);
  }
  return numbers;
}

class Dense_space : public Cloud_space {
 public:
  // The rows are on the sphere already, if the distance asks for that.
  Dense_space(Points_view rows, Distance distance, Job& job) : distance_(distance) {
    const auto compare = [&](Index a, Index b) {
      return std::lexicographical_compare_three_way(rows[a].begin(), rows[a].end(), rows[b].begin(), rows[b].end());
    };
    number_rows(rows.rows(), compare, job);
    points_ = take_rows(rows, first_rows());
    if (size() < 2) return;
    merge_points(grid_cells(points_, job));
    if (size() < points_.rows()) points_ = take_rows(rows, first_rows());
  }

  void squared_distances(Index from, std::span<double> out) const override {
    for (std::size_t i = 0; i < size(); ++i) out[i] = squared_distance(points_[from], points_[i]);
  }

  std::vector<double> inner_products(std::span<const double> weights, Index origin) const override {
    const Point base = points_[origin];
    std::vector<double> sum(base.size()), products(size());
    for (std::size_t i = 0; i < size(); ++i) {
      const double* __restrict point = points_[i].data();
      const double weight = weights[i];
      for (std::size_t k = 0; k < sum.size(); ++k) sum[k] += weight * (point[k] - base[k]);
    }
    for (std::size_t i = 0; i < size(); ++i) {
      const Point point = points_[i];
      products[i] = sum_of(sum.size(), [&](std::size_t k) { return (point[k] - base[k]) * sum[k]; });
    }
    return products;
  }

  // A projection, so that where principal directions tie, round-off in the order of the points does not choose.
  std::vector<double> generic_values(Random& random) const override {
    const std::vector<double> direction = random.centred(points_.cols());
    std::vector<double> values(size());
    for (std::size_t i = 0; i < size(); ++i) values[i] = dot(points_[i], direction);
    return values;
  }

  Neighbour_lists neighbours(std::size_t count, Job& job) const override {
    const bool is_exact = points_.cols() <= max_tree_dimension || size() <= max_exact_points;
    return is_exact ? nearest_neighbours(Kd_tree(points_, job), count, job, true)
                    : neighbours_by_cells(points_, count, cell_reach, job);
  }

  std::vector<Neighbour> nearest_among(std::span<const Index> candidates, std::span<const Index> queries,
                                       Job& job) const override {
    const Kd_tree tree(take_rows(points_.view(), candidates), job);
    const Neighbour_lists lists = nearest_rows(tree, take_rows(points_.view(), queries), 1, job);
    return {std::from_range, lists.values()};
  }

  Search search(Job& job) const override {
    return [tree = Kd_tree(points_, job), distance = distance_](const Table& rows, std::size_t count, Job& caller) {
      // In blocks, since sparse rows may be too many to make dense at once.
      constexpr std::size_t block_cells = 1 << 23;
      const std::size_t block = packet_size + block_cells / rows.cols();
      const std::vector<Index> all = first_indices(rows.rows());
      Neighbour_lists lists(all.size(), count);
      for (std::size_t first = 0; first < all.size(); first += block) {
        Points queries = dense_rows(rows, at_most(block, std::span(all).subspan(first)));
        if (distance != Distance::euclidean) queries = on_sphere(queries, distance, first);
        std::ranges::copy(nearest_rows(tree, queries, count, caller).values(), lists[first].begin());
      }
      return lists;
    };
  }

 private:
  Distance distance_;
  Points points_;
};

}  // namespace

std::unique_ptr<Cloud_space> dense_space(Points_view points, Distance distance, Job& job) {
  require_points(points, "the points");
  if (distance == Distance::euclidean) return std::make_unique<Dense_space>(points, distance, job);
  return std::make_unique<Dense_space>(on_sphere(points, distance), distance, job);
}

}  // namespace Gudhi::ext

#pragma once

#include "common/src/numeric/indices.h"
#include "common/src/search/neighbour_lists.h"

namespace Gudhi::ext {

// The distinct points among some rows, known by their distances alone. They are sorted, so the order of the rows plays
// no part.
class Metric_space {
 public:
  virtual ~Metric_space() = default;

  std::size_t size() const { return first_rows_.size(); }
  std::span<const Index> points_of_rows() const { return points_of_rows_; }
  // The number of rows at each point.
  std::span<const double> counts() const { return counts_; }

  // From one point to all.
  virtual void squared_distances(Index from, std::span<double> out) const = 0;
  virtual Neighbour_lists neighbours(std::size_t count, Job& job) const;
  // For each query, its nearest candidate, which goes by its place among them. Of equally near ones, the first wins.
  virtual std::vector<Neighbour> nearest_among(std::span<const Index> candidates, std::span<const Index> queries,
                                               Job& job) const;

 protected:
  // A list for each of so many rows, where measure(row, out) gives its squared distances to all the points.
  Neighbour_lists scan(std::size_t rows, std::size_t count, Job& job,
                       const std::function<void(Index, std::span<double>)>& measure) const;

  // Sorts the rows by compare(a, b), a three-way comparison, and makes one point of those that are equal.
  template <class Compare>
  void number_rows(std::size_t rows, const Compare& compare, Job& job) {
    auto order = first_indices(rows);
    Pulse pulse(job);
    std::sort(order.begin(), order.end(), [&](Index a, Index b) {
      pulse();
      return std::is_lt(compare(a, b));
    });
    points_of_rows_.resize(rows);
    for (Index row : order) {
      if (first_rows_.empty() || std::is_neq(compare(first_rows_.back(), row))) {
        first_rows_.push_back(row);
        counts_.push_back(0);
      }
      points_of_rows_[row] = static_cast<Index>(size() - 1);
      ++counts_.back();
    }
  }
  // Makes one point of those with equal numbers, which count from 0 in the order of their first points.
  void merge_points(std::span<const Index> numbers);
  // A row at each point.
  std::span<const Index> first_rows() const { return first_rows_; }

 private:
  std::vector<Index> first_rows_, points_of_rows_;
  std::vector<double> counts_;
};

}  // namespace Gudhi::ext

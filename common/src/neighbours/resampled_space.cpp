#include "common/src/neighbours/resampled_space.h"

namespace Gudhi::ext {
namespace {

class Resampled_space : public Metric_space {
 public:
  Resampled_space(const Metric_space& whole, const Neighbour_lists& lists, std::span<const Index> rows, Job& job)
      : whole_(whole), lists_(lists), own_numbers_(whole.size(), no_index) {
    const std::vector<Index> points = take(whole.points_of_rows(), rows);
    number_rows(rows.size(), [&](Index a, Index b) { return points[a] <=> points[b]; }, job);
    whole_numbers_ = take(points, first_rows());
    for (Index point = 0; point < size(); ++point) own_numbers_[whole_numbers_[point]] = point;
  }

  void squared_distances(Index from, std::span<double> out) const override {
    std::vector<double> all(whole_.size());
    whole_.squared_distances(whole_numbers_[from], all);
    std::ranges::copy(take(all, whole_numbers_), out.begin());
  }

  Neighbour_lists neighbours(std::size_t count, Job& job) const override {
    Neighbour_lists lists(size(), count);
    Pulse pulse(job);
    for (Index point = 0; point < size(); ++point) {
      pulse();
      if (pick_neighbours(point, lists[point])) continue;
      std::vector<double> distances(size());
      squared_distances(point, distances);
      keep_nearest(distances, lists[point]);
    }
    return lists;
  }

  std::vector<Neighbour> nearest_among(std::span<const Index> candidates, std::span<const Index> queries,
                                       Job& job) const override {
    return whole_.nearest_among(take(whole_numbers_, candidates), take(whole_numbers_, queries), job);
  }

 private:
  // Returns whether the whole space's list was long enough.
  bool pick_neighbours(Index point, std::span<Neighbour> list) const {
    std::size_t found = 0;
    for (const Neighbour neighbour : lists_[whole_numbers_[point]]) {
      const Index other = own_numbers_[neighbour.point()];
      if (other == no_index) continue;
      list[found] = {neighbour.squared_distance(), other};
      if (++found == list.size()) return true;
    }
    return false;
  }

  const Metric_space& whole_;
  const Neighbour_lists& lists_;
  std::vector<Index> whole_numbers_, own_numbers_;
};

}  // namespace

std::unique_ptr<Metric_space> resampled_space(const Metric_space& whole, const Neighbour_lists& lists,
                                              std::span<const Index> rows, Job& job) {
  return std::make_unique<Resampled_space>(whole, lists, rows, job);
}

}  // namespace Gudhi::ext

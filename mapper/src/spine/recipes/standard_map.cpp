#include "mapper/src/spine/recipes/standard_map.h"

#include "common/src/numeric/product.h"
#include "mapper/src/spine/phases/discriminant.h"
#include "mapper/src/spine/recipes/standard_settings.h"

namespace Gudhi::ext::spine {
namespace {

// The errors of graphs that lie in the image of a map.
double errors_under(Matrix_view<double> map, const Class_graphs& graphs, const Training_set& data,
                    std::span<const Index> rows, Job& job) {
  const Points images = product(take_rows(data.points, rows), map);
  const auto label_of = [&](Index i) { return data.labels[rows[i]]; };
  return errors_in(find_margins(graphs, images, first_indices(images.rows()), label_of, job), data, rows);
}

Class_graphs lone_vertices(Points_view vertices) {
  const Frame frame(vertices);
  Class_graphs graphs;
  for (std::size_t c = 0; c < vertices.rows(); ++c)
    graphs.emplace_back(frame, vertices.slice(c, c + 1), std::span<const Edge>());
  return graphs;
}

void apply_map(Matrix_view<double> map, Points& points, Training& run) {
  run.job.for_blocks(points.rows(), 1024, [&](std::size_t begin, std::size_t end) {
    multiply(Points(points.view().slice(begin, end)), map, points[begin].data());
  });
  run.space.map = composed(run.space.map, map);
}

}  // namespace

double learn_map(Training& training, Points& points, const Standard_start& start, const Split& split,
                 std::span<const Index> sample, std::size_t vertices, Fitting_settings settings) {
  const Training_set& data = training.data;
  Job& job = training.job;
  Class_graphs plain = start.plain_centers(vertices);
  Class_graphs stretched = plain;
  Fitting_settings brief = settings;
  brief.visits = scaled(settings.visits, tuned.plain_pilot_share);
  fit_vertices(plain, data, split.fitting, brief, training.random, job);
  // With no error to mend, a map would only flatten the classes.
  if (errors_of(plain, data, sample, job) == 0) return 0;
  double errors = errors_of(plain, data, split.validation, job);

  // Descent would not get there from a signal that lies under far stronger directions.
  const Discriminant linear(data, at_most(sample.size(), split.fitting));
  const double linear_errors = errors_under(linear.map, lone_vertices(linear.means), data, split.validation, job);
  if (data.is_worse(errors, linear_errors, split.validation, tuned.trial_deviations)) {
    apply_map(linear.map, points, training);
    stretched = start.plain_centers(vertices);
    errors = linear_errors;
  }

  Matrix<double> map = identity(points.cols());
  settings.map = &map;
  fit_vertices(stretched, data, split.fitting, settings, training.random, job);
  const double stretched_errors = errors_under(map, stretched, data, split.validation, job);
  if (data.is_worse(stretched_errors, errors, split.validation, tuned.clear_deviations)) return errors;
  apply_map(map, points, training);
  return stretched_errors;
}

}  // namespace Gudhi::ext::spine

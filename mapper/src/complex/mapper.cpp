#include <gudhi_ext/mapper.h>

#include "common/src/numeric/product.h"
#include "common/src/runtime/errors.h"
#include "mapper/src/complex/lens.h"
#include "mapper/src/complex/lens_values.h"
#include "mapper/src/complex/stages.h"

namespace Gudhi::ext {

Mapper_complex mapper(const Cloud& cloud, const std::vector<Lens>& lenses, const Mapper_options& options,
                      const Execution& execution) {
  check(lenses, cloud.size());
  check(options, lenses.size());
  Job job(execution);
  const auto space = Cloud_space::of(cloud, job);
  Surveyed_cloud surveyed(cloud, *space, options.hdbscan.min_samples, job);
  const Matrix<double> values = lens_values(lenses, *space, surveyed, job);
  Mapper_complex complex = complex_over(lay_covers(values, surveyed, options), surveyed, options, job);
  complex.lenses = transposed(values.view());
  return complex;
}

Mapper_complex mapper(Points_view points, Matrix_view<double> lenses, const Mapper_options& options,
                      const Execution& execution) {
  const Matrix<double> columns = transposed(lenses);
  std::vector<Lens> given;
  for (std::size_t i = 0; i < columns.rows(); ++i) given.push_back(Lens::of({columns[i].begin(), columns[i].end()}));
  return mapper(Cloud(points), given, options, execution);
}

std::vector<double> principal_lens(Points_view points, const Execution& execution) {
  require_points(points, "the points");
  Job job(execution);
  return principal_component(Points(points), job);
}

}  // namespace Gudhi::ext

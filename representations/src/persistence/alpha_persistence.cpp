#include <CGAL/Epeck_d.h>
#include <gudhi/Alpha_complex.h>
#include <gudhi_ext/alpha_persistence.h>

#include "common/src/numeric/geometry.h"
#include "common/src/persistence/cohomology.h"
#include "common/src/runtime/errors.h"

namespace Gudhi::ext {
namespace {

using Complex = Polling_simplex_tree<Simplex_tree_options_default>;

thread_local Pulse* triangulation_pulse = nullptr;

// GUDHI's "safe" kernel. CGAL asks it for this predicate at every insertion: the one chance to stop a triangulation.
template <int dimension>
struct Polling_kernel : CGAL::Epeck_d<CGAL::Dimension_tag<dimension>> {
  auto side_of_oriented_sphere_d_object() const {
    (*triangulation_pulse)();
    return CGAL::Epeck_d<CGAL::Dimension_tag<dimension>>::side_of_oriented_sphere_d_object();
  }
};

template <int dimension>
void build_alpha_complex(Points_view cloud, Complex& complex, Job& job) {
  using Kernel = Polling_kernel<dimension>;
  Pulse pulse(job);
  triangulation_pulse = &pulse;
  std::vector<typename Kernel::Point_d> points;
  points.reserve(cloud.rows());
  for (std::size_t i = 0; i < cloud.rows(); ++i) points.emplace_back(cloud[i].data(), cloud[i].data() + dimension);
  alpha_complex::Alpha_complex<Kernel>(points).create_complex(complex);
}

std::array<std::vector<std::array<double, 2>>, 3> alpha_intervals(Points_view cloud, Job& job) {
  std::array<std::vector<std::array<double, 2>>, 3> intervals;
  if (cloud.rows() == 0) return intervals;
  Complex complex(job);
  cloud.cols() == 2 ? build_alpha_complex<2>(cloud, complex, job) : build_alpha_complex<3>(cloud, complex, job);
  for_each_persistence_pair(complex, 2, [&](const auto& birth, const auto& death) {
    intervals.at(complex.dimension(birth)).push_back({complex.filtration(birth), complex.filtration(death)});
  });
  for (auto& list : intervals) std::ranges::sort(list);
  return intervals;
}

}  // namespace

Matrix<Points> alpha_persistence(std::span<const Points_view> clouds, const Alpha_options& options,
                                 const Execution& execution) {
  const auto& dimensions = options.homology_dimensions;
  require(!dimensions.empty() && std::ranges::min(dimensions) >= 0,
          "homology_dimensions must hold at least one dimension, and no negative one");
  for (std::size_t i = 0; i < clouds.size(); ++i) {
    if (clouds[i].rows() == 0) continue;
    require(clouds[i].cols() == 2 || clouds[i].cols() == 3, "cloud ", i, " has dimension ", clouds[i].cols(),
            "; alpha diagrams take 2 or 3");
    require_points(clouds[i], concatenate("cloud ", i).c_str());
  }
  Job job(execution);
  Matrix<Points> diagrams(clouds.size(), dimensions.size(), Points(0, 2));
  job.begin("alpha complexes", clouds.size());
  job.for_each(clouds.size(), [&](std::size_t i) {
    const auto intervals = alpha_intervals(clouds[i], job);
    for (std::size_t column = 0; column < dimensions.size(); ++column) {
      if (dimensions[column] >= std::ssize(intervals)) continue;
      for (const auto& [birth, death] : intervals[dimensions[column]]) {
        diagrams[i][column].append(options.squared ? std::array{birth, death}
                                                   : std::array{std::sqrt(birth), std::sqrt(death)});
      }
    }
    job.advance();
  });
  return diagrams;
}

}  // namespace Gudhi::ext

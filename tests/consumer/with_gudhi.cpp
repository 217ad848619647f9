// The library holds its own copy of GUDHI's Cover_complex, which must not clash with a program's.

#include <gudhi/GIC.h>
#include <gudhi/Simplex_tree.h>
#include <gudhi_ext/from_gudhi.h>
#include <gudhi_ext/mapper.h>

// Whether GUDHI's own nerve of our nodes is our complex, with two vertices.
bool mapper_agrees_with_gudhi(Gudhi::ext::Points_view points) {
  const std::vector<double> lens = Gudhi::ext::principal_lens(points);
  const auto complex = Gudhi::ext::mapper(points, {lens.data(), lens.size(), 1}, {.resolutions = {2}});
  std::vector<std::vector<int>> memberships(points.rows());
  for (int node = 0; node < std::ssize(complex.nodes); ++node) {
    for (const auto member : complex.nodes[node].members) memberships[member].push_back(node);
  }

  Gudhi::cover_complex::Cover_complex<std::vector<double>> cover;
  cover.set_type("Nerve");
  cover.set_point_cloud_from_range(std::vector<std::vector<double>>(points.rows()));
  cover.set_color_from_range(lens);
  cover.set_cover_from_range(memberships);
  cover.find_simplices();
  Gudhi::Simplex_tree<> ours, theirs;
  complex.create_complex(ours);
  cover.create_complex(theirs);
  return ours.num_simplices() == theirs.num_simplices() && Gudhi::ext::graph_of(theirs).num_vertices() == 2;
}

// From point clouds, through GUDHI's Rips complex and persistence, to Atol features.

#include <gudhi/Persistent_cohomology.h>
#include <gudhi/Rips_complex.h>
#include <gudhi/Simplex_tree.h>
#include <gudhi/distance_functions.h>
#include <gudhi_ext/atol.h>
#include <gudhi_ext/from_gudhi.h>

#include <iomanip>
#include <iostream>

using Simplex_tree = Gudhi::Simplex_tree<Gudhi::Simplex_tree_options_fast_persistence>;
using Rips_complex = Gudhi::rips_complex::Rips_complex<Simplex_tree::Filtration_value>;
using Field_Zp = Gudhi::persistent_cohomology::Field_Zp;
using Persistent_cohomology = Gudhi::persistent_cohomology::Persistent_cohomology<Simplex_tree, Field_Zp>;

int main() {
  using namespace Gudhi::ext;
  Matrix<Points> diagrams(0, 2);  // a row per cloud, and a column per dimension
  for (const int loops : {1, 2, 3}) {
    std::vector<std::vector<double>> cloud(60);
    for (int i = 0; i < 60; ++i) cloud[i] = {loops * std::cos(i), std::sin(loops * i)};

    Simplex_tree tree;
    Rips_complex(cloud, 3, Gudhi::Euclidean_distance()).create_complex(tree, 2);
    Persistent_cohomology persistence(tree);
    persistence.init_coefficients(2);
    persistence.compute_persistent_cohomology();
    diagrams.append(diagrams_of(persistence, 1));
  }

  Atol atol({.n_centers = 2, .contrast = Contrast::indicator});
  const Matrix<double> features = atol.fit(as_measures(diagrams)).transform(as_measures(diagrams));
  std::cout << std::fixed << std::setprecision(1);
  for (std::size_t i = 0; i < features.rows(); ++i) {
    std::cout << i + 1 << " loops:";
    for (const double feature : features[i]) std::cout << ' ' << feature;
    std::cout << '\n';
  }
}

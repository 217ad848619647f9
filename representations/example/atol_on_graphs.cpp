// From graphs to Atol features: wheels, and rings with two chords.

#include <gudhi_ext/atol.h>
#include <gudhi_ext/heat_kernel.h>

#include <iomanip>
#include <iostream>

int main() {
  using namespace Gudhi::ext;
  std::vector<Graph> graphs;  // or read_tu("NCI1.zip").graphs
  for (Index size = 8; size < 12; ++size) {
    std::vector<std::array<Index, 2>> ring{{0, 3}, {1, 5}}, wheel;
    for (Index v = 0; v < size; ++v) {
      ring.push_back({v, (v + 1) % size});
      wheel.insert(wheel.end(), {{v, (v + 1) % size}, {v, size}});
    }
    graphs.emplace_back(size, ring);
    graphs.emplace_back(size + 1, wheel);
  }

  const Matrix<Points> diagrams = heat_kernel_persistence(graphs, std::array{10.0});
  const Matrix<Measure> samples = as_measures(diagrams);
  Atol atol({.n_centers = 2, .contrast = Contrast::laplacian});
  const Matrix<double> features = atol.fit(samples).transform(samples);

  std::cout << std::fixed << std::setprecision(2);
  for (std::size_t i = 0; i < features.rows(); ++i) {
    std::cout << (i % 2 == 0 ? "ring: " : "wheel:");
    for (const double feature : features[i]) std::cout << ' ' << feature;
    std::cout << '\n';
  }
}

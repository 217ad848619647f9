// SPINE replaces 600 points on two rings by 24 vertices, and classifies new points with them.

#include <gudhi_ext/spine.h>

#include <cmath>
#include <iostream>

int main() {
  using namespace Gudhi::ext;
  Points points(0, 2);
  std::vector<int> labels;
  for (int i = 0; i < 600; ++i) {
    const double radius = 1 + i % 2 + 0.2 * std::sin(37 * i);
    points.append(std::array{radius * std::cos(i), radius * std::sin(i)});
    labels.push_back(i % 2);
  }

  Spine_classifier spine({.budget = Budget::per_class({10, 14})});
  spine.fit(points, labels, {.threads = 2});
  for (const Spine_graph& graph : spine.model().graphs) std::cout << graph.vertices.rows() << " vertices\n";
  for (const int label : spine.predict(Points{{0, 0.9}, {-1.5, 1.5}})) std::cout << "class " << label << '\n';
}

// The Mapper complex of a circle, as a GUDHI Simplex_tree.

#include <gudhi/Simplex_tree.h>
#include <gudhi_ext/mapper.h>

#include <cmath>
#include <iostream>
#include <numbers>

int main() {
  using namespace Gudhi::ext;
  Points circle(0, 2), lens(0, 1);
  for (int i = 0; i < 200; ++i) {
    const double angle = std::numbers::pi * i / 100;
    circle.append(std::array{std::cos(angle), std::sin(angle)});
    lens.append(std::array{std::cos(angle)});
  }

  const Mapper_complex complex = mapper(circle, lens, {.resolutions = {5}, .gains = {0.25}});
  Gudhi::Simplex_tree<> tree;
  complex.create_complex(tree);
  std::cout << tree.num_vertices() << " nodes and " << tree.num_simplices() - tree.num_vertices() << " edges\n";
}

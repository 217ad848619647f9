// The Mapper complex of a circle, as a GUDHI Simplex_tree.

#include <gudhi/Simplex_tree.h>
#include <gudhi_ext/mapper.h>

#include <cmath>
#include <iostream>

int main() {
  using namespace Gudhi::ext;
  Points circle(0, 2);
  for (int i = 0; i < 500; ++i) circle.append(std::array{std::cos(i * i), std::sin(i * i)});

  const Mapper_complex complex = mapper(circle);  // or mapper({circle, Distance::cosine}, {Lens::spectral()}, options)
  Gudhi::Simplex_tree<> tree;
  complex.create_complex(tree);
  std::cout << tree.num_vertices() << " nodes and " << tree.num_simplices() - tree.num_vertices() << " edges\n";
}

// Which features of a noisy circle's Mapper graph are real, where a new point belongs, and what marks its node.

#include <gudhi_ext/mapper_questions.h>

#include <cmath>
#include <iostream>

int main() {
  using namespace Gudhi::ext;
  Points circle(0, 2);
  for (int i = 0; i < 1000; ++i) {
    const double radius = 1 + 0.1 * std::sin(7 * i);
    circle.append(std::array{2 * radius * std::cos(i * i), radius * std::sin(i * i)});
  }
  const Mapper_complex complex = mapper(circle);

  for (const Mapper_feature& feature : confidence(complex, circle)) {
    if (feature.kind == Mapper_feature::Kind::loop && feature.confidence >= 0.95)
      std::cout << "a loop of " << feature.nodes.size() << " nodes is confirmed\n";
  }

  const auto nodes = Mapper_locator(complex, circle).locate(Points{{0, 1}, {5, 5}});
  std::cout << "(5, 5) lies in " << nodes[1].size() << " nodes\n";
  const Column_contrast strongest = describe(complex, nodes[0], circle).front();
  std::cout << "the node of (0, 1) stands out in column " << strongest.column << '\n';
}

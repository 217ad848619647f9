#include <gudhi/Simplex_tree.h>
#include <gudhi_ext/alpha_persistence.h>
#include <gudhi_ext/atol.h>
#include <gudhi_ext/spine.h>

#include <iostream>

bool mapper_agrees_with_gudhi(Gudhi::ext::Points_view points);

int main() {
  using namespace Gudhi::ext;
  const Points points{{0, 0}, {2, 0}, {0, 2}, {2, 2}, {9, 9}, {9, 8}};
  const std::vector<int> labels{0, 0, 0, 0, 1, 1};
  const Matrix<Points> diagrams = alpha_persistence(std::array{points.view()});
  const Matrix<double> features = Atol().fit(as_measures(diagrams)).transform(as_measures(diagrams));

  Spine_classifier spine({Budget::count(3)});
  Gudhi::Simplex_tree<> tree;
  spine.fit(points, labels).model().graphs[0].create_complex(tree);
  const bool works =
      features.cols() == 4 && spine.predict(points) == labels && !tree.is_empty() && mapper_agrees_with_gudhi(points);
  std::cout << (works ? "The installed package works.\n" : "The installed package gives wrong results.\n");
  return works ? 0 : 1;
}

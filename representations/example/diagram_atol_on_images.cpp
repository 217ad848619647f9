// From images, through several filtrations, to features that say what they measure.

#include <gudhi_ext/diagram_atol.h>
#include <gudhi_ext/image_persistence.h>

#include <iostream>

int main() {
  using namespace Gudhi::ext;
  const Matrix<double> six{{1, 1, 1}, {1, 0, 0}, {1, 1, 1}, {1, 0, 1}, {1, 1, 1}};
  const Matrix<double> nine{{1, 1, 1}, {1, 0, 1}, {1, 1, 1}, {0, 0, 1}, {1, 1, 1}};
  const std::vector<Matrix_view<double>> images{six, nine};
  const auto diagrams = as_measures(image_persistence(images, {.filtrations = {Filtration::top, Filtration::left}}));

  Diagram_atol atol;
  const Matrix<double> features = atol.fit(diagrams).transform(diagrams);
  const Diagram_feature column = atol.features()[100];  // the first of the second diagram
  std::cout << features.cols() << " features\n"
            << "holes from the top near (" << column.center[0] << ", " << column.center[1] << "): " << features[0][100]
            << " in the 6, " << features[1][100] << " in the 9\n";
}

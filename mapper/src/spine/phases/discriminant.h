#pragma once

#include "mapper/src/spine/model/training_set.h"

namespace Gudhi::ext::spine {

// Fisher's linear discriminants, as an invertible map: it whitens the classes, and then shrinks the directions in which
// their means do not differ.
struct Discriminant {
  Discriminant(const Training_set& data, std::span<const Index> rows);

  Matrix<double> map;
  Points means;  // of the classes, after the map
};

}  // namespace Gudhi::ext::spine

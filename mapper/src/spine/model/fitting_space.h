#pragma once

#include "mapper/src/spine/model/embedding.h"

namespace Gudhi::ext::spine {

// One map after the other, where a map with no rows is the identity.
Matrix<double> composed(Matrix_view<double> first, Matrix_view<double> second);

// Part of the space of the scaled features.
struct Subspace {
  Matrix<double> basis;      // orthonormal columns, or no rows for the whole space
  std::vector<double> rest;  // where it lies: the part of the rows' mean that is orthogonal to the basis
};

// Where the graphs lie during a fit: the scaled features, then coordinates in a subspace, then a square map.
struct Fitting_space {
  Embedding units;  // has no map
  Subspace subspace{};
  Matrix<double> map{};  // no rows for the identity

  // From the caller's units into this space.
  Embedding embedding() const;
  // The vertices of the subspace, in the caller's units, whose images these are.
  Points preimages(Points_view images) const;
  // The squared distance of each row from the subspace.
  std::vector<double> squared_heights(const Table& table, std::span<const Index> rows) const;
};

}  // namespace Gudhi::ext::spine

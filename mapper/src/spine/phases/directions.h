// The directions of a wide table in which its graphs should lie.
#pragma once

#include "common/src/numeric/orthonormal.h"
#include "common/src/runtime/random.h"
#include "mapper/src/spine/phases/centred_rows.h"

namespace Gudhi::ext::spine {

// About the leading principal directions, up to `count`, by so many steps of subspace iteration from a random start.
// Each has its sum of squares.
Eigenvectors principal_directions(const Centred_rows& rows, std::size_t count, std::size_t steps, Random& random);

// Rows with their classes.
struct Labelled_rows {
  Sparse_rows scaled;
  std::vector<int> labels;
};

// The span of those, and of the directions in which a linear regression tells the classes apart, which no variance
// need point to. The regression runs for as long as that helps on the held-out rows.
Subspace telling_subspace(const Labelled_rows& fitting, const Labelled_rows& held_out, std::size_t classes,
                          std::size_t principal_count, Random& random, Job& job);

// The most directions that the classes add.
inline constexpr std::size_t max_class_directions = 512;

}  // namespace Gudhi::ext::spine

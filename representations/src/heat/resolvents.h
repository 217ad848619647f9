// exp(-x) is within 4e-12 of a sum of six terms Re(r / (x + z)), for every x >= 0. So the diagonal of exp(-t L) comes
// from those of six shifted inverses, at a cost that does not depend on the time, and that is linear on trees and hubs.
#pragma once

#include "representations/src/heat/elimination.h"

namespace Gudhi::ext {

std::vector<double> heat_diagonal_by_resolvents(const Component& component, const Elimination& elimination, double time,
                                                Job& job);

}  // namespace Gudhi::ext

#pragma once

#include <gudhi_ext/mapper.h>

#include "common/src/neighbours/surveyed_cloud.h"

namespace Gudhi::ext {

// The neighbour graph has longer edges where the cloud is thin. So it may join two strands that run side by side, such
// as the levels of a discrete column, at both their tails, and does so in every resample. Such a loop has no hole: the
// way round it takes no shorter steps than any way straight across. `lists` are the cloud's neighbours.
bool has_hole(std::span<const Index> loop, const Mapper_complex& complex, Surveyed_cloud& cloud,
              const Neighbour_lists& lists, Job& job);

}  // namespace Gudhi::ext

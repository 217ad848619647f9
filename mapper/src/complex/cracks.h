#pragma once

#include <gudhi_ext/mapper.h>

#include "common/src/runtime/job.h"

namespace Gudhi::ext {

// Under one lens, makes one node of two in a patch that nearly touch, if they also meet again both above and below it.
// Such a loop is a crack in the sample, and no hole in the shape. The nodes' centres are left as they were.
void close_cracks(std::vector<Mapper_node>& nodes, std::span<const std::array<Index, 2>> touching, std::size_t rows,
                  Job& job);

}  // namespace Gudhi::ext

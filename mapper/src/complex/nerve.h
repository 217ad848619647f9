#pragma once

#include <gudhi_ext/mapper.h>

#include "common/src/runtime/job.h"

namespace Gudhi::ext {

// The sets of nodes that have a member in common, by dimension and in lexicographic order. Members are below `points`.
// Nodes with fewer than `min_size` are left out.
std::vector<Matrix<Index>> nerve_of(std::span<const Mapper_node> nodes, std::size_t points, std::size_t max_dimension,
                                    Job& job, std::size_t min_size = 0);

// Its edges alone.
std::vector<std::array<Index, 2>> nerve_edges(std::span<const Mapper_node> nodes, std::size_t points, Job& job);

}  // namespace Gudhi::ext

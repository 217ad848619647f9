#pragma once

#include <gudhi_ext/hdbscan.h>

#include "common/src/runtime/job.h"

namespace Gudhi::ext {

void check(const Hdbscan_options& options);

// hdbscan on checked input, as part of a larger job.
std::vector<int> density_clusters(Points_view points, const Hdbscan_options& options, Job& job);

}  // namespace Gudhi::ext

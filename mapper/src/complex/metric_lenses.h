// The lenses that need only the distances. Each has a value for every distinct point.
#pragma once

#include "common/src/neighbours/cloud_space.h"

namespace Gudhi::ext {

// The first principal components, one a row. Outliers have a value, but no say in the directions.
Points principal_coordinates(const Cloud_space& space, std::size_t count, Job& job);

// The mean distance to all the rows, or to a sample of them where there are many. Rows thrown out by fill values
// are not among those.
std::vector<double> eccentricities(const Metric_space& space, Job& job);

}  // namespace Gudhi::ext

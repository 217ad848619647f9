#pragma once

#include <gudhi_ext/mapper.h>

#include "common/src/neighbours/cloud_space.h"
#include "common/src/neighbours/surveyed_cloud.h"

namespace Gudhi::ext {

void check(std::span<const Lens> lenses, std::size_t rows);

// A row for each lens, with its value on every row of the cloud.
Matrix<double> lens_values(std::span<const Lens> lenses, const Cloud_space& space, Surveyed_cloud& cloud, Job& job);

}  // namespace Gudhi::ext

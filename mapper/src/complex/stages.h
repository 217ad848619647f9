// Mapper's two stages after the lenses. The questions about a complex run them again.
#pragma once

#include <gudhi_ext/mapper.h>

#include "common/src/neighbours/surveyed_cloud.h"
#include "mapper/src/complex/cover.h"

namespace Gudhi::ext {

void check(const Mapper_options& options, std::size_t lenses);
// That the complex could come from this cloud and these options.
void check(const Mapper_complex& complex, const Cloud& cloud, const Mapper_options& options);

// `lenses` has a row for each lens.
std::vector<Interval_cover> lay_covers(Matrix_view<double> lenses, Surveyed_cloud& cloud,
                                       const Mapper_options& options);

// Those of a checked complex. It throws if they do not fit its nodes.
std::vector<Interval_cover> covers_of(const Mapper_complex& complex, Surveyed_cloud& cloud,
                                      const Mapper_options& options);

// The complex, without its lenses.
Mapper_complex complex_over(std::span<const Interval_cover> covers, Surveyed_cloud& cloud,
                            const Mapper_options& options, Job& job);

// The nodes that are in the nerve.
inline std::span<const Index> vertices_of(const Mapper_complex& complex) {
  return complex.simplices.empty() ? std::span<const Index>() : complex.simplices.front().values();
}

}  // namespace Gudhi::ext

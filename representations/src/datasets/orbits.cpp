#include <gudhi_ext/datasets.h>

#include "common/src/runtime/errors.h"
#include "common/src/runtime/job.h"
#include "common/src/runtime/random.h"

namespace Gudhi::ext {

Orbits make_orbits(const Orbit_options& options, const Execution& execution) {
  const std::size_t length = options.points_per_orbit;
  const double total = static_cast<double>(options.orbits_per_rate) * static_cast<double>(options.rates.size()) *
                       static_cast<double>(length);
  require(total > 0, "there must be at least one rate, one orbit and one point");
  require(total <= 1e9, "the orbits would hold ", total, " points, past the limit of 1e9");
  for (double rate : options.rates) require(rate >= 0 && rate <= 1e9, "rates must lie between 0 and 1e9; got ", rate);

  const std::size_t count = options.orbits_per_rate * options.rates.size();
  Orbits orbits{Points(count * length, 2), std::vector<int>(count)};
  Random random(options.seed);
  for (std::size_t i = 0; i < count; ++i) {
    orbits.target[i] = static_cast<int>(i / options.orbits_per_rate);
    for (double& coordinate : orbits.points[i * length]) coordinate = random.uniform();
  }
  const auto twist = [](double moved, double other, double rate) {
    const double sum = moved + rate * other * (1 - other);
    return sum - static_cast<double>(static_cast<std::int64_t>(sum));
  };
  // Several orbits advance together, since each step of one waits for the step before.
  Job(execution).for_blocks(count, 8, [&](std::size_t begin, std::size_t end) {
    for (std::size_t step = 1; step < length; ++step) {
      for (std::size_t i = begin; i < end; ++i) {
        const auto last = orbits.points[i * length + step - 1], next = orbits.points[i * length + step];
        next[0] = twist(last[0], last[1], options.rates[orbits.target[i]]);
        next[1] = twist(last[1], next[0], options.rates[orbits.target[i]]);
      }
    }
  });
  return orbits;
}

}  // namespace Gudhi::ext

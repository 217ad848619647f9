#include "benchmarks/peak_rate.h"

#include <algorithm>
#include <chrono>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "benchmarks/peak_rate.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Twelve chains keep both pipes full. Returns the number of multiply-adds.
double run_chains(std::size_t steps, double start) {
  const hn::ScalableTag<double> tag;
  const auto factor = hn::Set(tag, start);
  const auto run = [&](auto... sums) HWY_ATTR {
    for (std::size_t step = 0; step < steps; ++step) ((sums = hn::MulAdd(factor, factor, sums)), ...);
    return (hn::GetLane(sums) + ...);
  };
  const auto from = [&](int chain) HWY_ATTR { return hn::Set(tag, start + chain); };
  const double total =
      run(from(0), from(1), from(2), from(3), from(4), from(5), from(6), from(7), from(8), from(9), from(10), from(11));
  return total > 0 ? static_cast<double>(12 * steps * hn::Lanes(tag)) : 0;
}

}  // namespace HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HWY_EXPORT(run_chains);

double peak_rate() {
  using Clock = std::chrono::steady_clock;
  double best = 0;
  for (int trial = 1; trial <= 50; ++trial) {
    const auto start = Clock::now();
    const double count = HWY_DYNAMIC_DISPATCH(run_chains)(2'000'000, trial);
    best = std::max(best, count / std::chrono::duration<double>(Clock::now() - start).count());
  }
  return best;
}
#endif

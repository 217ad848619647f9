#include "common/src/runtime/team.h"

#include <sched.h>

#include <algorithm>
#include <chrono>
#include <system_error>

namespace Gudhi::ext {

std::size_t available_cores() {
#ifdef CPU_COUNT
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof(cores), &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

Team::~Team() {
  {
    const std::scoped_lock lock(mutex_);
    is_disbanded_ = true;
    ++offers_;
  }
  news_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void Team::offer(const Work& work, std::size_t count) {
  try {
    while (helpers_.size() < count) helpers_.emplace_back(&Team::help, this, helpers_.size() + 1);
  } catch (const std::system_error&) {
    count = helpers_.size();  // the system allows no more threads, and the result does not depend on them
  }
  {
    const std::scoped_lock lock(mutex_);
    work_ = &work;
    wanted_ = count;
    ++offers_;
  }
  news_.notify_all();
}

void Team::close() {
  const std::scoped_lock lock(mutex_);
  wanted_ = 0;
}

void Team::help(std::size_t helper) {
  using Clock = std::chrono::steady_clock;
  // Loops often follow each other closely, and waking a thread takes longer than a short one does.
  constexpr auto time_awake = std::chrono::microseconds(500);
  for (std::size_t seen = 0;;) {
    const auto bedtime = Clock::now() + time_awake;
    while (offers_ == seen && Clock::now() < bedtime) std::this_thread::yield();
    std::unique_lock lock(mutex_);
    news_.wait(lock, [&] { return offers_ != seen; });
    seen = offers_;
    if (is_disbanded_) return;
    if (helper > wanted_) continue;
    const Work& work = *work_;
    ++busy_;
    lock.unlock();
    work(helper);
    --busy_;
  }
}

}  // namespace Gudhi::ext

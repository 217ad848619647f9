#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace Gudhi::ext {

// The cores that this process may run on.
std::size_t available_cores();

// Threads that help one caller, and end with this object. A pool that outlived its calls, as those of oneTBB and OpenMP
// do, would leave a forked child waiting for threads and locks that did not come with it.
class Team {
 public:
  using Work = std::function<void(std::size_t helper)>;

  ~Team();

  // Lets helpers 1 to `count` each run work(helper) once, if they arrive before close().
  void offer(const Work& work, std::size_t count);
  void close();
  // After close(), whether a helper is still at work.
  bool is_busy() const { return busy_ > 0; }

 private:
  void help(std::size_t helper);

  std::vector<std::thread> helpers_;
  std::mutex mutex_;
  std::condition_variable news_;
  const Work* work_ = nullptr;
  std::size_t wanted_ = 0;
  bool is_disbanded_ = false;
  std::atomic<std::size_t> offers_ = 0, busy_ = 0;
};

}  // namespace Gudhi::ext

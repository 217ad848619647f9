#pragma once

#include <gudhi_ext/execution.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <memory>
#include <thread>

namespace Gudhi::ext {

class Team;

// One public call at work: its threads, its progress reports and its cancellation.
class Job {
 public:
  explicit Job(const Execution& execution);
  ~Job();

  // The threads that a loop started here would get: loops inside a parallel loop run serially.
  std::size_t threads() const;
  // Below threads(), and distinct among the threads of the innermost loop if that loop is a parallel one.
  static std::size_t worker();

  void begin(std::string_view stage, std::size_t total);
  void advance(std::size_t steps = 1);
  // Reports progress when it is due, and throws if the call was stopped. Any thread may poll.
  void poll();

  // Runs body(0) to body(count - 1). If several throw, the lowest index wins, as it would on one thread.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& body, bool worth_threads = true);

  // Runs body(begin, end) on blocks whose bounds do not depend on the number of threads.
  template <class Body>
  void for_blocks(std::size_t count, std::size_t block, const Body& body) {
    const auto run = [&](std::size_t i) { body(i * block, std::min(count, (i + 1) * block)); };
    for_each((count + block - 1) / block, std::cref(run));
  }

 private:
  void run_in_parallel(std::size_t count, const std::function<void(std::size_t)>& body);
  void report();

  std::function<void(const Progress&)> on_progress_;
  std::size_t threads_ = 1;
  std::unique_ptr<Team> team_;
  std::thread::id caller_ = std::this_thread::get_id();
  std::atomic<bool> stopped_ = false;
  std::atomic<std::size_t> done_ = 0;
  Progress reported_;
  std::chrono::steady_clock::time_point next_report_;
};

// Polls a job once in so many steps, for loops whose steps are cheaper than a look at the clock.
class Pulse {
 public:
  explicit Pulse(Job& job) : job_(&job) {}
  void operator()() {
    if (++steps_ % 1024 == 0) job_->poll();
  }

 private:
  Job* job_;
  unsigned steps_ = 0;
};

}  // namespace Gudhi::ext

#include "common/src/runtime/job.h"

#include <exception>
#include <mutex>

#include "common/src/runtime/errors.h"
#include "common/src/runtime/team.h"

namespace Gudhi::ext {
namespace {

using Clock = std::chrono::steady_clock;
constexpr auto report_interval = std::chrono::milliseconds(50);

// Unwinds a worker once the caller's callback has thrown.
struct Stopped {};

thread_local bool in_parallel_loop = false;
thread_local std::size_t worker_number = 0;

}  // namespace

Job::Job(const Execution& execution) : on_progress_(execution.on_progress) {
  require(execution.threads >= 0, "threads must be positive, or 0 for one per core; got ", execution.threads);
  if (execution.threads == 1) return;
  threads_ = available_cores();
  if (execution.threads > 0) threads_ = std::min<std::size_t>(threads_, execution.threads);
}

Job::~Job() = default;

std::size_t Job::threads() const { return in_parallel_loop ? 1 : threads_; }

std::size_t Job::worker() { return worker_number; }

void Job::begin(std::string_view stage, std::size_t total) {
  done_ = 0;
  reported_ = {stage, 0, total};
  if (on_progress_) report();
}

void Job::advance(std::size_t steps) {
  if (!on_progress_) return;
  done_.fetch_add(steps, std::memory_order_relaxed);
  poll();
}

void Job::poll() {
  if (!on_progress_) return;
  if (std::this_thread::get_id() != caller_) {
    if (stopped_.load(std::memory_order_relaxed)) throw Stopped{};
    return;
  }
  const bool just_finished = done_ >= reported_.total && reported_.done < reported_.total;
  if (just_finished || Clock::now() >= next_report_) report();
}

void Job::report() {
  reported_.done = std::min(done_.load(), reported_.total);
  try {
    on_progress_(reported_);
  } catch (...) {
    stopped_ = true;
    throw;
  }
  next_report_ = Clock::now() + report_interval;
}

void Job::for_each(std::size_t count, const std::function<void(std::size_t)>& body, bool worth_threads) {
  if (worth_threads && count > 1 && threads() > 1) {
    run_in_parallel(count, body);
    poll();
    return;
  }
  for (std::size_t i = 0; i < count; ++i) {
    body(i);
    poll();
  }
}

void Job::run_in_parallel(std::size_t count, const std::function<void(std::size_t)>& body) {
  std::atomic<std::size_t> next = 0;
  std::mutex failure_mutex;
  std::exception_ptr failure;
  std::size_t failed_at = count + 1;

  const auto attempt = [&](std::size_t item, const auto& action) {
    try {
      action();
    } catch (const Stopped&) {
      next = count;
    } catch (...) {
      next = count;
      const std::scoped_lock lock(failure_mutex);
      if (item < failed_at) std::tie(failed_at, failure) = std::pair(item, std::current_exception());
    }
  };
  const auto drain = [&](std::size_t number) {
    in_parallel_loop = true;
    worker_number = number;
    for (std::size_t item = next++; item < count; item = next++) {
      attempt(item, [&] {
        body(item);
        poll();
      });
    }
    in_parallel_loop = false;
    worker_number = 0;
  };

  if (!team_) team_ = std::make_unique<Team>();
  const Team::Work work = std::cref(drain);
  team_->offer(work, std::min(threads_, count) - 1);
  drain(0);
  team_->close();
  // The caller must not block behind a helper's long item, since only the caller can see Ctrl-C.
  for (std::size_t spins = 0; team_->is_busy(); ++spins) {
    if (!stopped_) attempt(count, [&] { poll(); });
    if (spins < 4000) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace Gudhi::ext

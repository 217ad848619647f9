#include <doctest/doctest.h>

#include <condition_variable>
#include <mutex>
#include <stdexcept>
#include <string>
#include <vector>

#include "common/src/runtime/job.h"
#include "common/src/runtime/team.h"

namespace Gudhi::ext {

TEST_CASE("a loop runs every item once, and reports its end") {
  for (const int threads : {1, 2, 0}) {
    Progress last;
    Job job({threads, [&](const Progress& progress) { last = progress; }});
    std::vector<int> visits(1000);
    job.begin("counting", visits.size());
    job.for_each(10, [&](std::size_t outer) {
      job.for_blocks(100, 7, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) ++visits[100 * outer + i];
        job.advance(end - begin);
      });
    });
    CHECK(visits == std::vector<int>(1000, 1));
    CHECK(last.done == 1000);
  }
}

TEST_CASE("two threads work at once" * doctest::skip(available_cores() < 2)) {
  // Each item waits for the other, which one thread would not begin until the wait has run out.
  std::mutex mutex;
  std::condition_variable arrival;
  int arrived = 0, met = 0;
  Job({2}).for_each(2, [&](std::size_t) {
    std::unique_lock lock(mutex);
    ++arrived;
    arrival.notify_all();
    if (arrival.wait_for(lock, std::chrono::seconds(20), [&] { return arrived == 2; })) ++met;
  });
  CHECK(met == 2);
}

TEST_CASE("the first failing item's error wins on any number of threads") {
  const auto fail_from_five = [](std::size_t i) {
    if (i >= 5) throw std::invalid_argument(std::to_string(i));
  };
  for (int repeat = 0; repeat < 50; ++repeat) CHECK_THROWS_WITH(Job({2}).for_each(100, fail_from_five), "5");
}

TEST_CASE("a callback that throws stops items that would never end") {
  Job job({2, [](const Progress&) { throw std::runtime_error("stop"); }});
  const auto endless = [&](std::size_t) {
    while (true) job.poll();
  };
  CHECK_THROWS_WITH(job.for_each(4, endless), "stop");
}

}  // namespace Gudhi::ext

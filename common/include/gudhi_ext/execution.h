#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace Gudhi::ext {

/// How far a long call has come.
struct Progress {
  std::string_view stage;  ///< What is being done, in a word or two.
  std::size_t done = 0;    ///< The steps of this stage that are finished.
  std::size_t total = 0;   ///< The steps of this stage.
};

/// How a call runs. Its result never depends on this.
struct Execution {
  /// The most threads to use; 0 means one per core.
  int threads = 1;
  /// Called on the calling thread at both ends of a stage, and about 20 times a second in between.
  /// To stop the call, throw: the exception reaches the caller, and a model being fitted stays as it was.
  std::function<void(const Progress&)> on_progress{};
};

}  // namespace Gudhi::ext

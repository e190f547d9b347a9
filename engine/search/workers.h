#pragma once

#include <memory>

#include "absl/functional/function_ref.h"

namespace shunt::search {

inline constexpr int kAllCores = 0;

// The cores that this process may run on.
int AvailableCores();

// The threads of one search. None is started until there is work for a second.
class Workers {
 public:
  // Uses `threads` threads, or as many as there are cores if that is fewer.
  explicit Workers(int threads);
  ~Workers();

  [[nodiscard]] int count() const { return count_; }

  // Calls `job` with each index below `jobs`.
  void ForEach(int jobs, absl::FunctionRef<void(int index)> job);

  // Calls `job` `jobs` times, and again as many times as those calls return. No two calls that
  // overlap get the same `worker`, which is below count().
  void Drain(int jobs, absl::FunctionRef<int(int worker)> job);

 private:
  class Arena;  // Keeps TBB's headers out of every file that searches.

  Arena& arena();

  int count_;
  std::unique_ptr<Arena> arena_;
};

}  // namespace shunt::search

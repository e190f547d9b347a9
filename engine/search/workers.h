// Runs a search's jobs on several threads.

#pragma once

#include <functional>
#include <memory>

namespace shunt::search {

inline constexpr int kAllCores = 0;

// The cores that this process may run on.
int AvailableCores();

// The threads of one search. None is started until there is work for a second.
class Workers {
 public:
  // Uses `threads` threads, or as many as there are cores or the system allows if that is fewer.
  explicit Workers(int threads);
  ~Workers();

  [[nodiscard]] int count() const { return count_; }

  // Calls `job` with each index below `jobs`.
  void ForEach(int jobs, const auto& job) {
    if (count_ > 1 && jobs > 1) return Share(jobs, std::cref(job));
    for (int index = 0; index < jobs; ++index) job(index);
  }

  // Calls `job` `jobs` times, and again as many times as those calls return. No two calls that
  // overlap get the same `worker`, which is below count().
  void Drain(int jobs, const std::function<int(int worker)>& job);

 private:
  class Arena;  // Keeps TBB's headers out of every file that searches.

  Arena& arena();
  void Share(int jobs, const std::function<void(int index)>& job);

  int count_;
  std::unique_ptr<Arena> arena_;
};

}  // namespace shunt::search

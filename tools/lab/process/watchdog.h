#pragma once

#include <sys/types.h>

#include <atomic>

namespace shunt::lab {

// While this exists, the process group is killed if shunt dies, even by SIGKILL. A small process
// that outlives shunt by a moment sees to that.
class WatchedGroup {
 public:
  WatchedGroup();
  WatchedGroup(const WatchedGroup&) = delete;
  WatchedGroup& operator=(const WatchedGroup&) = delete;
  ~WatchedGroup() { Set(0); }

  // Safe to call between fork and exec.
  void Set(pid_t group) {
    if (slot_ != nullptr) *slot_ = group;
  }

 private:
  std::atomic<pid_t>* slot_ = nullptr;
};

}  // namespace shunt::lab

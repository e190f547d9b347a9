#include "tools/lab/process/watchdog.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <span>

namespace shunt::lab {
namespace {

constexpr size_t kMaxGroups = 2048;  // Twice the most jobs.
constexpr pid_t kClaimed = -1;

// The groups, in memory that is shared with the watchdog. It waits for the end of a pipe that only
// this process holds open.
std::span<std::atomic<pid_t>> StartWatchdog() {
  void* shared = mmap(nullptr, kMaxGroups * sizeof(pid_t), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  std::array<int, 2> ends{};
  if (shared == MAP_FAILED || pipe2(ends.data(), O_CLOEXEC) != 0) return {};
  const std::span groups(static_cast<std::atomic<pid_t>*>(shared), kMaxGroups);
  if (fork() != 0) {
    close(ends[0]);
    return groups;
  }
  setsid();
  dup2(ends[0], STDIN_FILENO);
  closefrom(STDOUT_FILENO);
  for (char byte = 0; read(STDIN_FILENO, &byte, 1) < 0 && errno == EINTR;) {
  }
  for (const pid_t group : groups) {
    if (group > 0) kill(-group, SIGKILL);
  }
  _exit(0);
}

}  // namespace

WatchedGroup::WatchedGroup() {
  static const std::span<std::atomic<pid_t>> kGroups = StartWatchdog();
  for (std::atomic<pid_t>& slot : kGroups) {
    if (pid_t free = 0; slot.compare_exchange_strong(free, kClaimed)) {
      slot_ = &slot;
      return;
    }
  }
}

}  // namespace shunt::lab

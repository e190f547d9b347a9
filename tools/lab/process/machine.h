// What Linux tells of this machine and its processes.

#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

namespace shunt::lab {

// The whole cores that a container's CPU quota allows this process, if it has one.
std::optional<int> CoresOfQuota(const std::string& root = "/");
// The cores that this process may run on, less what that quota forbids.
int UsableCores();

// Whether the kernel tells which pages are shared. If not, each process is charged with them.
bool KnowsSharedMemory();

std::vector<pid_t> DescendantsOf(pid_t process);

// What a process's descendants are doing at this moment.
struct TreeState {
  double peak_mb = 0;  // What they hold together, or the most that any one has held.
  bool busy = false;   // Whether any thread is computing or waiting for a disk.
};

// A peak that is no higher than `known_peak_mb` may be reported as less than it is.
TreeState LookBelow(pid_t process, double known_peak_mb);

}  // namespace shunt::lab

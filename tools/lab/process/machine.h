// What Linux tells of this machine and its processes.

#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace shunt::lab {

// The cores that this process may run on, less what a container's CPU quota forbids.
int UsableCores(const std::string& cgroups = "/sys/fs/cgroup");

std::vector<pid_t> DescendantsOf(pid_t process);

// What a process's descendants are doing at this moment.
struct TreeState {
  double peak_mb = 0;    // What they hold together, or the most that any one has held.
  bool stopped = false;  // Whether any is suspended.
  bool busy = false;     // Whether any is computing or waiting for a disk.
};

// A peak that is no higher than `known_peak_mb` may be reported as less than it is.
TreeState LookBelow(pid_t process, double known_peak_mb);

}  // namespace shunt::lab

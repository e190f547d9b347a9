// What Linux tells of this machine and its processes.

#pragma once

#include <sys/types.h>

#include <string>

namespace shunt::lab {

// The cores that this process may run on, less what a container's CPU quota forbids.
int UsableCores(const std::string& cgroups = "/sys/fs/cgroup");

// A process with all its descendants, at this moment.
struct TreeState {
  double resident_mb = 0;
  double peak_mb = 0;    // The most that any one of them has held.
  bool stopped = false;  // Whether any is suspended.
};

TreeState LookAtTree(pid_t process);

// Of this process alone.
double OwnResidentMb();

}  // namespace shunt::lab

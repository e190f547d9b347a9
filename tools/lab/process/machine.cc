#include "tools/lab/process/machine.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <limits>

#include "engine/search/workers.h"

namespace shunt::lab {
namespace {

namespace fs = std::filesystem;

// In cores, by either version of cgroups. Infinite if there is none.
double QuotaIn(const fs::path& group) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? quota / period : std::numeric_limits<double>::infinity();
}

TreeState LookAt(const fs::path& process) {
  TreeState state;
  std::ifstream status(process / "status");
  for (std::string line; std::getline(status, line);) {
    const auto megabytes = [&line] { return std::atof(&line[line.find(':') + 1]) / 1024; };
    if (line.starts_with("State:\tT")) state.stopped = true;
    if (line.starts_with("VmHWM:")) state.peak_mb = megabytes();
    if (line.starts_with("VmRSS:")) state.resident_mb = megabytes();
  }
  return state;
}

}  // namespace

int UsableCores(const std::string& cgroups) {
  double cores = search::AvailableCores();
  // Each line ends with this process's place in a hierarchy. A quota above it binds it too.
  std::ifstream memberships("/proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    for (fs::path group = fs::path(line.substr(line.rfind(':') + 1)).relative_path();;
         group = group.parent_path()) {
      cores =
          std::min({cores, QuotaIn(cgroups / group), QuotaIn(fs::path(cgroups) / "cpu" / group)});
      if (group.empty()) break;
    }
  }
  return std::max(static_cast<int>(cores), 1);
}

TreeState LookAtTree(pid_t process) {
  const fs::path folder = "/proc/" + std::to_string(process);
  TreeState state = LookAt(folder);
  std::error_code error;
  for (fs::directory_iterator thread(folder / "task", error), end; !error && thread != end;
       thread.increment(error)) {
    std::ifstream children(thread->path() / "children");
    for (pid_t child = 0; children >> child;) {
      const TreeState below = LookAtTree(child);
      state = {state.resident_mb + below.resident_mb, std::max(state.peak_mb, below.peak_mb),
               state.stopped || below.stopped};
    }
  }
  return state;
}

double OwnResidentMb() { return LookAt("/proc/self").resident_mb; }

}  // namespace shunt::lab

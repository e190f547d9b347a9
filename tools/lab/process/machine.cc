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

// Calls `visit` with each "name: value" of a file about the process.
void ReadProcFile(pid_t process, const char* file, auto visit) {
  std::ifstream lines(fs::path("/proc") / std::to_string(process) / file);
  for (std::string name, value; lines >> name && std::getline(lines, value);) visit(name, value);
}

double Megabytes(const std::string& kilobytes) { return std::atof(kilobytes.c_str()) / 1024; }

// Each process counts its share of the pages that it shares, so those count once in all.
double ProportionalMb(const std::vector<pid_t>& processes) {
  double sum = 0;
  for (const pid_t process : processes) {
    ReadProcFile(process, "smaps_rollup", [&](const std::string& name, const std::string& value) {
      if (name == "Pss:") sum += Megabytes(value);
    });
  }
  return sum;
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

std::vector<pid_t> DescendantsOf(pid_t process) {
  std::vector<pid_t> found = {process};
  for (size_t next = 0; next < found.size(); ++next) {
    std::error_code error;
    for (fs::directory_iterator thread("/proc/" + std::to_string(found[next]) + "/task", error),
         end;
         !error && thread != end; thread.increment(error)) {
      std::ifstream children(thread->path() / "children");
      for (pid_t child = 0; children >> child;) found.push_back(child);
    }
  }
  found.erase(found.begin());
  return found;
}

TreeState LookBelow(pid_t process, double known_peak_mb) {
  TreeState state;
  double resident_mb = 0;
  const std::vector<pid_t> processes = DescendantsOf(process);
  for (const pid_t member : processes) {
    ReadProcFile(member, "status", [&](const std::string& name, const std::string& value) {
      state.stopped |= name == "State:" && value.starts_with("\tT");
      state.busy |= name == "State:" && (value.starts_with("\tR") || value.starts_with("\tD"));
      if (name == "VmHWM:") state.peak_mb = std::max(state.peak_mb, Megabytes(value));
      if (name == "VmRSS:") resident_mb += Megabytes(value);
    });
  }
  if (resident_mb <= std::max(state.peak_mb, known_peak_mb)) return state;
  // Shares shift while processes start and end, so a new peak must be seen twice.
  if (const double first = ProportionalMb(processes); first > known_peak_mb)
    state.peak_mb = std::max(state.peak_mb, std::min(first, ProportionalMb(processes)));
  return state;
}

}  // namespace shunt::lab

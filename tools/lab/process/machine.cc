#include "tools/lab/process/machine.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <limits>
#include <map>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/search/workers.h"
#include "io/files.h"

namespace shunt::lab {
namespace {

namespace fs = std::filesystem;

constexpr double kNoQuota = std::numeric_limits<double>::infinity();

std::string TextOrNothing(const fs::path& file) { return io::ReadBytes(file).value_or(""); }

// Returns the quota in cores, by either version of cgroups.
double QuotaIn(const fs::path& group) {
  std::string text = TextOrNothing(group / "cpu.max");
  if (text.empty()) {
    text = absl::StrCat(TextOrNothing(group / "cpu.cfs_quota_us"), " ",
                        TextOrNothing(group / "cpu.cfs_period_us"));
  }
  char* rest = nullptr;
  const double quota = std::strtod(text.c_str(), &rest);
  const double period = std::strtod(rest, nullptr);
  return quota > 0 && period > 0 ? quota / period : kNoQuota;
}

// Lists the numbers that name the entries of a folder of /proc.
std::vector<pid_t> IdsIn(const std::string& folder) {
  std::vector<pid_t> ids;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (pid_t id = 0; absl::SimpleAtoi(entry->path().filename().native(), &id)) ids.push_back(id);
  }
  return ids;
}

// Lists the folder of each thread. When the first thread has ended, only the others tell of the
// process's memory.
std::vector<std::string> ThreadsOf(pid_t process) {
  const std::string folder = absl::StrCat("/proc/", process, "/task/");
  std::vector<std::string> threads;
  for (const pid_t thread : IdsIn(folder)) threads.push_back(absl::StrCat(folder, thread, "/"));
  return threads;
}

// Calls `visit` with each "name: value" of a file of /proc.
void ReadFields(const std::string& path, auto visit) {
  std::ifstream lines(path);
  for (std::string name, value; lines >> name && std::getline(lines, value);) visit(name, value);
}

double Megabytes(const std::string& kilobytes) {
  return std::strtod(kilobytes.c_str(), nullptr) / 1024;
}

// Each process counts its share of the pages that it shares, so those count once in all. A kernel
// may lack the first two files, and it hides them for a privileged program.
double ProportionalMb(const std::vector<std::string>& threads) {
  double total = 0;
  for (const std::string& thread : threads) {
    double own = 0;
    for (const auto& source :
         {std::pair("smaps_rollup", "Pss:"), {"smaps", "Pss:"}, {"status", "VmRSS:"}}) {
      ReadFields(thread + source.first, [&](const std::string& name, const std::string& value) {
        if (name == source.second) own += Megabytes(value);
      });
      if (own > 0) break;
    }
    total += own;
  }
  return total;
}

std::multimap<pid_t, pid_t> AllProcessesByParent() {
  std::multimap<pid_t, pid_t> processes;
  for (const pid_t process : IdsIn("/proc")) {
    ReadFields(absl::StrCat("/proc/", process, "/status"),
               [&](const std::string& name, const std::string& value) {
                 if (name == "PPid:")
                   processes.emplace(std::strtol(value.c_str(), nullptr, 10), process);
               });
  }
  return processes;
}

}  // namespace

std::optional<int> CoresOfQuota(const std::string& root) {
  const fs::path groups = fs::path(root) / "sys/fs/cgroup";
  double cores = kNoQuota;
  // A line is "NUMBER:CONTROLLERS:PATH", and the path may have colons of its own. A quota above
  // this process's group binds it too.
  const std::string memberships = TextOrNothing(fs::path(root) / "proc/self/cgroup");
  for (const absl::string_view line : absl::StrSplit(memberships, '\n', absl::SkipEmpty())) {
    const std::vector<std::string> fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
    const std::vector<std::string> controllers =
        absl::StrSplit(fields.size() == 3 ? fields[1] : "?", ',');
    const bool is_first_version = std::ranges::count(controllers, "cpu") > 0;
    if (!is_first_version && !controllers.front().empty()) continue;
    for (fs::path group = fs::path(fields.back()).relative_path();; group = group.parent_path()) {
      cores = std::min(cores, QuotaIn((is_first_version ? groups / "cpu" : groups) / group));
      if (group.empty()) break;
    }
  }
  if (cores == kNoQuota) return std::nullopt;
  return static_cast<int>(std::clamp(cores, 1.0, 1e6));
}

int UsableCores() {
  return std::min(search::AvailableCores(), CoresOfQuota().value_or(search::AvailableCores()));
}

bool KnowsSharedMemory() { return access("/proc/self/smaps", R_OK) == 0; }

std::vector<pid_t> DescendantsOf(pid_t process) {
  // A kernel that does not list each thread's children still gives each process's parent.
  static const bool kListsChildren = access("/proc/thread-self/children", R_OK) == 0;
  std::multimap<pid_t, pid_t> by_parent;
  if (!kListsChildren) by_parent = AllProcessesByParent();
  std::vector<pid_t> found = {process};
  for (size_t next = 0; next < found.size(); ++next) {
    while (const auto child = by_parent.extract(found[next])) found.push_back(child.mapped());
    for (const std::string& thread : ThreadsOf(found[next])) {
      std::ifstream children(thread + "children");
      for (pid_t child = 0; children >> child;) found.push_back(child);
    }
  }
  found.erase(found.begin());
  return found;
}

TreeState LookBelow(pid_t process, double known_peak_mb) {
  TreeState state;
  double resident_mb = 0;
  std::vector<std::string> living;  // One thread of each process.
  for (const pid_t member : DescendantsOf(process)) {
    const size_t others = living.size();
    for (const std::string& thread : ThreadsOf(member)) {
      ReadFields(thread + "status", [&](const std::string& name, const std::string& value) {
        state.busy |= name == "State:" && (value.starts_with("\tR") || value.starts_with("\tD"));
        if (name == "VmHWM:") state.peak_mb = std::max(state.peak_mb, Megabytes(value));
        if (name != "VmRSS:" || living.size() > others) return;
        resident_mb += Megabytes(value);
        living.push_back(thread);
      });
      if (state.busy && living.size() > others) break;
    }
  }
  if (resident_mb <= std::max(state.peak_mb, known_peak_mb)) return state;
  // Shares shift while processes start and end, so a new peak must be seen twice.
  if (const double first = ProportionalMb(living); first > known_peak_mb)
    state.peak_mb = std::max(state.peak_mb, std::min(first, ProportionalMb(living)));
  return state;
}

}  // namespace shunt::lab

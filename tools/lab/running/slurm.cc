#include "tools/lab/running/slurm.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <thread>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/status_macros.h"
#include "io/files.h"
#include "io/stored/identity.h"
#include "io/writing.h"
#include "tools/lab/process/subprocess.h"

namespace shunt::lab {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxTasks = 1000;  // Slurm's default limit on an array's indices.
constexpr int kPilotTasks = 16;
constexpr double kSecondsPerTask = 60;
constexpr double kCommandSeconds = 300;
constexpr double kOverheadSeconds = 0.002;  // Of logging a run.

// Paths reach the script as arguments, so the shell never reads them as code.
constexpr absl::string_view kScript = R"(#!/bin/sh
if [ -n "$3" ]; then exec >>"$3/${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID.log" 2>&1; fi
exec "$1" slurm-task "$2" "$SLURM_ARRAY_TASK_ID"
)";

// Returns the command's stdout. It runs without the variables that would make sbatch wait, or hide
// tasks from squeue and scancel.
absl::StatusOr<std::string> Call(const Words& command) {
  SHUNT_RETURN_IF_ERROR(FindProgram(command.front()).status());
  Words whole = {"env"};
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string name(*variable, std::strcspn(*variable, "="));
    if (name == "SBATCH_WAIT" || name.starts_with("SQUEUE_") || name.starts_with("SCANCEL_"))
      whole.push_back("--unset=" + name);
  }
  whole.insert(whole.end(), command.begin(), command.end());
  SHUNT_ASSIGN_OR_RETURN(Execution run, Execute({whole, "", kCommandSeconds}));
  if (run.succeeded()) return std::move(run.output);
  return absl::UnavailableError(
      absl::StrCat("Slurm refused: ", absl::StripAsciiWhitespace(run.last_errors)));
}

// The last value of an option, in any of getopt's spellings. A long name may be cut short, to no
// less than `shortest`.
std::string OptionAmong(const Words& options, absl::string_view name, absl::string_view shortest,
                        absl::string_view letter) {
  std::string value;
  for (size_t index = 0; index < options.size(); ++index) {
    const std::string& word = options[index];
    const std::string key = word.substr(0, word.starts_with("--") ? word.find('=') : 2);
    if (key != letter && !(absl::StartsWith(name, key) && absl::StartsWith(key, shortest)))
      continue;
    if (key != word) {
      value = word.substr(key.size() + (key == letter ? 0 : 1));
    } else if (index + 1 < options.size()) {
      value = options[++index];
    }
  }
  return value;
}

// sbatch refuses --mem beside the options and variables that ask for memory in another way.
bool AsksForMemory(const Words& options) {
  return std::ranges::any_of(
             options, [](const std::string& word) { return word.starts_with("--mem-per"); }) ||
         std::getenv("SBATCH_MEM_PER_CPU") != nullptr ||
         std::getenv("SBATCH_MEM_PER_GPU") != nullptr;
}

// Tasks run a copy, since the program may be rebuilt while they wait.
absl::StatusOr<std::string> CopyOfProgram(const fs::path& folder, Sources& sources) {
  std::string copy = folder / ("shunt-" + sources.FingerprintOf(kOwnProgram));
  if (access(copy.c_str(), X_OK) == 0) return copy;
  SHUNT_ASSIGN_OR_RETURN(const std::string bytes, io::ReadBytes(kOwnProgram, size_t{1} << 30));
  SHUNT_RETURN_IF_ERROR(io::StoreFile(copy, bytes));
  if (chmod(copy.c_str(), 0755) != 0) return io::FileError(copy, "write");
  return copy;
}

fs::path FolderOf(const Context& context) {
  return fs::weakly_canonical(fs::absolute(context.request.folder));
}

std::string JobNameOf(const Context& context) {
  return "shunt-" + io::Fingerprint(FolderOf(context).string());
}

// Calls squeue or scancel on the folder's tasks.
absl::StatusOr<std::string> CallOnTasks(const Context& context, Words command) {
  // The cluster must be the one that sbatch chose.
  std::string clusters = OptionAmong(context.request.sbatch_options.value_or(Words()), "--clusters",
                                     "--cluster", "-M");
  if (const char* usual = std::getenv("SBATCH_CLUSTERS"); clusters.empty() && usual != nullptr)
    clusters = usual;
  command.push_back("--name=" + JobNameOf(context));
  if (!clusters.empty()) command.push_back("--clusters=" + clusters);
  return Call(command);
}

// Warns of a task that waits for anything but its turn, and gives up on one that can never start.
absl::Status ExplainWaits(const Context& context, const std::string& queue) {
  for (absl::string_view reason : absl::StrSplit(queue, '\n')) {
    if (!absl::ConsumePrefix(&reason, "task PD ") ||
        absl::StrContains(" None Priority Resources JobArrayTaskLimit ",
                          absl::StrCat(" ", reason, " "))) {
      continue;
    }
    if (reason == "PartitionTimeLimit" || reason == "QOSTimeLimit" ||
        reason == "AssociationTimeLimit" || absl::EndsWith(reason, "MaxWallDurationPerJobLimit")) {
      SHUNT_RETURN_IF_ERROR(CallOnTasks(context, {"scancel"}).status());
      return absl::FailedPreconditionError(absl::StrCat(
          "Slurm would never start the tasks (", reason,
          "), so they are cancelled; give a --sbatch=--time=MINUTES that the site allows"));
    }
    context.observer.warn(absl::StrCat("Slurm holds tasks back, for the reason ", reason));
  }
  return absl::OkStatus();
}

}  // namespace

size_t SlurmPilotSize(const Allowance& allowance, size_t runs) {
  const double per_task =
      std::ceil(kSecondsPerTask / allowance.seconds.value_or(games::kDefaultSeconds));
  const auto pilot = static_cast<size_t>(kPilotTasks * per_task);
  return runs > 2 * pilot ? pilot : runs;
}

absl::Status SubmitToSlurm(Context& context, const Workload& workload,
                           std::optional<double> seconds_each) {
  const Allowance& allowance = context.request.limits;
  const std::optional<int> tasks = context.request.jobs;
  // shunt does the waiting, and must hear from sbatch at once to watch the tasks.
  Words options = context.request.sbatch_options.value_or(Words());
  std::erase_if(options, [](const std::string& word) { return word == "--wait" || word == "-W"; });
  const fs::path logs = FolderOf(context) / "slurm";
  SHUNT_RETURN_IF_ERROR(io::MakeFolder(logs));
  SHUNT_RETURN_IF_ERROR(io::StoreFile(logs / "task.sh", kScript));
  SHUNT_ASSIGN_OR_RETURN(const std::string program, CopyOfProgram(logs, context.sources));
  // Slurm cannot name a file with a backslash, so then the script does.
  const bool script_logs = absl::StrContains(logs.string(), '\\');
  const std::string output =
      script_logs ? "/dev/null" : absl::StrReplaceAll(logs.string(), {{"%", "%%"}}) + "/%A_%a.log";
  const std::string array = OptionAmong(options, "--array", "--ar", "-a");
  const std::string throttle = array.substr(std::min(array.find('%'), array.size()));

  const auto runs = static_cast<double>(workload.runs);
  const double limit =
      allowance.seconds.value_or(games::kDefaultSeconds) + allowance.grace.value_or(0);
  const double expected = seconds_each.value_or(limit) + kOverheadSeconds;
  const double by_time = std::ceil(runs * expected / kSecondsPerTask);
  for (int count = static_cast<int>(std::min<double>({tasks ? *tasks : by_time, runs, kMaxTasks}));;
       count /= 2) {
    const std::string batch = logs / (io::UniqueName() + ".json");
    SHUNT_RETURN_IF_ERROR(WriteBatch(batch, context, workload, count));
    // Of two equal options the later wins, so the user may change these but not the last two.
    // A site may have sbatch pass on no variables, and then the nodes would find other programs.
    Words command = {"sbatch", "--export=ALL", absl::StrCat("--cpus-per-task=", allowance.threads),
                     "--output=" + output};
    if (seconds_each || allowance.EffectiveSeconds()) {
      const double seconds =
          std::ceil(runs / count) * std::min(5 * expected, 1.5 * (limit + expected)) + limit;
      command.push_back(absl::StrCat("--time=", static_cast<int64_t>(seconds / 60) + 5));
    }
    // There is room above the limit, so that a run fails by that and is not killed by the site's.
    if (allowance.memory_mb && !AsksForMemory(options))
      command.push_back(
          absl::StrCat("--mem=", static_cast<int64_t>(1.25 * *allowance.memory_mb) + 256, "M"));
    command.insert(command.end(), options.begin(), options.end());
    command.insert(command.end(), {"--job-name=" + JobNameOf(context),
                                   absl::StrCat("--array=0-", count - 1, throttle),
                                   logs / "task.sh", program, batch, script_logs ? logs : ""});
    absl::Status status = Call(command).status();
    // Each task counts against a site's limits, so fewer and longer ones may be taken.
    const bool too_many = absl::StrContains(status.message(), "MaxSubmit") ||
                          absl::StrContains(status.message(), "job submit limit") ||
                          absl::StrContains(status.message(), "Invalid job array");
    if (!too_many || count == 1) return status;
  }
}

absl::Status AwaitSlurmTasks(const Context& context, absl::FunctionRef<absl::Status()> on_poll) {
  constexpr int kMaxFailures = 5;  // A busy controller drops a request now and then.
  constexpr int kMaxNaps = 200;
  constexpr auto kNap = std::chrono::milliseconds(50);
  for (int naps = 4, failures = 0;; naps = std::min(naps + 1 + naps / 8, kMaxNaps)) {
    const absl::StatusOr<std::string> queue =
        CallOnTasks(context, {"squeue", "--all", "--noheader", "--format=task %t %r"});
    failures = queue.ok() ? 0 : failures + 1;
    if (failures == kMaxFailures || absl::IsNotFound(queue.status())) return queue.status();
    SHUNT_RETURN_IF_ERROR(on_poll());
    // With --clusters it prints their names, even if they have no tasks.
    if (queue.ok() && !absl::StrContains(*queue, "task ")) return absl::OkStatus();
    SHUNT_RETURN_IF_ERROR(ExplainWaits(context, queue.value_or("")));
    for (int nap = 0; nap < naps && !context.cancelled(); ++nap) std::this_thread::sleep_for(kNap);
    if (context.cancelled()) {
      SHUNT_RETURN_IF_ERROR(CallOnTasks(context, {"scancel"}).status());
      SHUNT_RETURN_IF_ERROR(on_poll());
      return Interrupted();
    }
  }
}

}  // namespace shunt::lab

#include "tools/lab/slurm.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <deque>
#include <filesystem>
#include <map>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/search/status_macros.h"
#include "io/files.h"
#include "io/fingerprint.h"
#include "io/json.h"
#include "tools/games/registry.h"

namespace shunt::lab {
namespace {

namespace fs = std::filesystem;
using io::Json;

constexpr int kBatchFormat = 1;
constexpr int kMaxTasks = 1000;  // Slurm's default limit on an array's indices.
constexpr double kSecondsPerTask = 60;
constexpr double kCommandSeconds = 300;

// Paths reach the script as arguments, so the shell never reads them as code.
constexpr absl::string_view kScript =
    "#!/bin/sh\nexec \"$1\" slurm-task \"$2\" \"$SLURM_ARRAY_TASK_ID\"\n";

// Returns its stdout.
absl::StatusOr<std::string> Call(const Words& command) {
  SHUNT_ASSIGN_OR_RETURN(Execution run, Execute(command, "", kCommandSeconds));
  if (run.end == Execution::End::kExited && run.code == 0) return std::move(run.output);
  return absl::UnavailableError(
      absl::StrCat(command.front(), " failed: ", absl::StripAsciiWhitespace(run.last_errors)));
}

// Jobs come case by case, so consecutive ones keep the solvers interleaved within each task.
Json Describe(const Workload& workload, const std::string& folder, int tasks) {
  const games::RunLimits& limits = workload.limits;
  Json batch = {
      {"format", kBatchFormat},
      {"folder", folder},
      {"game", std::string(workload.source.game->name())},
      {"cases",
       workload.source.folder.empty() ? "" : fs::absolute(workload.source.folder).string()},
      {"generator_options", workload.source.generator_options},
      {"threads", limits.threads},
      {"seed", limits.seed},
      {"tasks", tasks}};
  if (limits.seconds) batch["seconds"] = *limits.seconds;
  if (limits.work) batch["work"] = *limits.work;
  std::map<const Entrant*, size_t> numbers;
  Json solvers;
  Json jobs;
  for (const Job& job : workload.jobs) {
    const auto [entry, is_new] = numbers.try_emplace(job.entrant, numbers.size());
    if (is_new)
      solvers.push_back(
          {{"spec", job.entrant->record().spec}, {"parameters", job.entrant->record().parameters}});
    jobs.push_back(Json::array({entry->second, job.puzzle->name, job.puzzle->fingerprint}));
  }
  batch["solvers"] = std::move(solvers);
  batch["jobs"] = std::move(jobs);
  return batch;
}

absl::Status RunShare(const Json& batch, int task, const std::atomic<bool>& cancelled) {
  SHUNT_ASSIGN_OR_RETURN(io::RunFolder folder, io::RunFolder::Open(batch.at("folder")));
  SHUNT_ASSIGN_OR_RETURN(const games::Game* game,
                         games::FindGame(batch.at("game").get<std::string>()));
  const CaseSource source{game, batch.at("cases"), batch.at("generator_options")};
  games::RunLimits limits{.threads = batch.at("threads"), .seed = batch.at("seed")};
  if (batch.contains("seconds")) limits.seconds = batch["seconds"].get<double>();
  if (batch.contains("work")) limits.work = batch["work"].get<int64_t>();
  std::vector<Entrant> entrants;
  for (const Json& solver : batch.at("solvers")) {
    SHUNT_ASSIGN_OR_RETURN(entrants.emplace_back(), Entrant::Parse(solver.at("spec"), *game));
    entrants.back().NoteParameters(solver.at("parameters"));
  }
  const Json& all = batch.at("jobs");
  const size_t tasks = std::max(batch.at("tasks").get<size_t>(), size_t{1});
  std::deque<io::CaseRecord> cases;
  std::vector<Job> jobs;
  for (size_t index = all.size() * task / tasks; index < all.size() * (task + 1) / tasks; ++index) {
    const Json& job = all.at(index);
    jobs.push_back(
        {&entrants.at(job.at(0)), &cases.emplace_back(io::CaseRecord{job.at(1), job.at(2)})});
  }
  return Workload{source, limits, jobs}.Run(1, folder, cancelled,
                                            [](const io::RunRecord& /*run*/) {});
}

}  // namespace

Slurm::Slurm(const std::string& folder, Words sbatch_options, const std::atomic<bool>& cancelled)
    : folder_(fs::weakly_canonical(fs::absolute(folder))),
      job_name_("shunt-" + io::Fingerprint(folder_)),
      sbatch_options_(std::move(sbatch_options)),
      cancelled_(cancelled) {}

absl::Status Slurm::Submit(const Workload& workload, std::optional<int> tasks) const {
  const auto jobs = static_cast<double>(workload.jobs.size());
  const double by_time =
      std::ceil(jobs * workload.limits.seconds.value_or(games::kDefaultSeconds) / kSecondsPerTask);
  const int count = static_cast<int>(std::min<double>({tasks ? *tasks : by_time, jobs, kMaxTasks}));
  const fs::path logs = fs::path(folder_) / "slurm";
  const std::string batch = logs / (io::UniqueName() + ".json");
  SHUNT_RETURN_IF_ERROR(io::MakeFolder(logs));
  SHUNT_RETURN_IF_ERROR(io::WriteFile(logs / "task.sh", kScript));
  SHUNT_RETURN_IF_ERROR(io::WriteFile(batch, io::ToLine(Describe(workload, folder_, count))));
  // Of two equal options the later wins: the user may change the first two, but not the last two.
  Words command = {
      "sbatch", absl::StrCat("--cpus-per-task=", workload.limits.threads),
      absl::StrCat("--output=", absl::StrReplaceAll(logs.string(), {{"%", "%%"}}), "/%A_%a.log")};
  command.insert(command.end(), sbatch_options_.begin(), sbatch_options_.end());
  command.insert(command.end(), {"--job-name=" + job_name_, absl::StrCat("--array=0-", count - 1),
                                 logs / "task.sh", OwnProgram(), batch});
  return Call(command).status();
}

absl::Status Slurm::AwaitTasks(absl::FunctionRef<absl::Status()> on_poll) const {
  constexpr int kMaxFailures = 5;  // A busy controller drops a request now and then.
  constexpr int kMaxNaps = 200;
  constexpr auto kNap = std::chrono::milliseconds(50);
  for (int naps = 4, failures = 0;; naps = std::min(naps + 1 + naps / 8, kMaxNaps)) {
    const absl::StatusOr<std::string> queue =
        Call({"squeue", "--noheader", "--format=%i", "--name=" + job_name_});
    failures = queue.ok() ? 0 : failures + 1;
    if (failures == kMaxFailures || absl::IsNotFound(queue.status())) return queue.status();
    SHUNT_RETURN_IF_ERROR(on_poll());
    if (queue.ok() && queue->empty()) return absl::OkStatus();
    for (int nap = 0; nap < naps && !cancelled_; ++nap) std::this_thread::sleep_for(kNap);
    if (cancelled_) {
      SHUNT_RETURN_IF_ERROR(Call({"scancel", "--name=" + job_name_}).status());
      SHUNT_RETURN_IF_ERROR(on_poll());
      return absl::CancelledError("interrupted");
    }
  }
}

absl::Status RunSlurmTask(const std::string& batch_file, int task,
                          const std::atomic<bool>& cancelled) {
  absl::Status status;
  SHUNT_RETURN_IF_ERROR(io::ReadVersioned(batch_file, kBatchFormat, [&](const Json& batch) {
    status = RunShare(batch, task, cancelled);
  }));
  return status;
}

}  // namespace shunt::lab

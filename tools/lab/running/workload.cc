#include "tools/lab/running/workload.h"

#include <algorithm>
#include <mutex>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/search/handover.h"
#include "engine/search/status_macros.h"
#include "io/files.h"
#include "oneapi/tbb/global_control.h"
#include "oneapi/tbb/task_arena.h"
#include "oneapi/tbb/task_group.h"

namespace shunt::lab {
namespace {

constexpr int kMaxAttempts = 3;
// So many runs without a score, and none with one, show that the scorer is at fault.
constexpr size_t kMostDoubts = 12;

struct Finished {
  io::RunRecord run;
  io::Outputs outputs;
  bool scorer_in_doubt;
};

std::vector<Stamp> StampsOf(const Build& build) {
  std::vector<Stamp> stamps(build.files.size());
  std::ranges::transform(build.files, stamps.begin(),
                         [](const Build::File& file) { return Stamp::Of(file.path); });
  return stamps;
}

// Makes the run again if it was disturbed: by a pause, or by a write to one of its build's files.
absl::StatusOr<Entrant::Attempt> RunUndisturbed(const Workload& workload, const Job& job,
                                                const Case& input, const Interrupts& interrupts) {
  const Build& build = job.entrant->build();
  Allowance allowance = workload.allowance;
  allowance.seed += job.repeat;
  std::vector<int> writes(build.files.size());
  for (int tries = 1;; ++tries) {
    const std::vector<Stamp> before = StampsOf(build);
    const int resumptions = interrupts.resumptions;
    absl::StatusOr<Entrant::Attempt> attempt =
        job.entrant->Run(workload.problem, input, allowance, interrupts.cancelled);
    if (interrupts.cancelled) return absl::CancelledError("interrupted");
    const std::vector<Stamp> after = StampsOf(build);
    for (size_t index = 0; index < writes.size(); ++index) {
      const std::string& path = build.files[index].path;
      // What changes in every run is the command's own log.
      if (before[index] == after[index] || ++writes[index] < kMaxAttempts || IsCode(path)) continue;
      SHUNT_RETURN_IF_ERROR(workload.builds.NoteWritten(path));
      return absl::CancelledError(path + " is written by the command");
    }
    if (before == after || tries == kMaxAttempts)
      SHUNT_RETURN_IF_ERROR(workload.builds.CheckUnchanged(build));
    const bool paused = resumptions != interrupts.resumptions || (attempt.ok() && attempt->stalled);
    if (before == after && !paused) return attempt;
    if (tries < kMaxAttempts) continue;
    if (!attempt.ok() || attempt->measured.value) return attempt;
    return absl::CancelledError(absl::StrCat("the run on ", input.record.name, " was ",
                                             paused ? "suspended" : "rebuilt", " again and again"));
  }
}

absl::StatusOr<Finished> RunOne(const Workload& workload, const Job& job,
                                const io::RunFolder& folder, const Interrupts& interrupts) {
  SHUNT_ASSIGN_OR_RETURN(Case input, workload.problem.Load(job.puzzle->name));
  if (input.record.fingerprint != job.puzzle->fingerprint) {
    return absl::AbortedError(absl::StrCat(
        job.puzzle->name, " was changed during the experiment",
        input.path.empty() ? "; a generator must make the same case of the same seed" : ""));
  }
  if (workload.keeps_outputs && workload.problem.has_inputs() &&
      !workload.problem.can_remake_inputs() && input.input.size() <= io::kMaxFileBytes) {
    SHUNT_RETURN_IF_ERROR(folder.KeepInput(
        input.record.fingerprint,
        input.puzzle ? io::ReadBytes(input.path).value_or(input.input) : input.input));
  }
  SHUNT_ASSIGN_OR_RETURN(Entrant::Attempt attempt,
                         RunUndisturbed(workload, job, input, interrupts));
  attempt.measured.repeat = job.repeat;
  if (!attempt.features.empty()) input.record.features = std::move(attempt.features);
  return Finished{{std::move(input.record), job.entrant->record(), std::move(attempt.measured)},
                  std::move(attempt.outputs),
                  attempt.scorer_in_doubt};
}

// Holds back the runs that the scorer could not score, until it has shown that it works.
class Logger {
 public:
  Logger(const Workload& workload, io::RunFolder& folder,
         absl::FunctionRef<void(io::RunRecord)> on_run)
      : keeps_outputs_(workload.keeps_outputs),
        scorer_works_(workload.scorer_works),
        folder_(folder),
        on_run_(on_run) {}

  absl::Status Add(Finished finished) {
    scorer_works_ |= ShowsScorerWorks(finished.run.measurement);
    if (finished.scorer_in_doubt && !scorer_works_) {
      doubted_.push_back(std::move(finished));
      return doubted_.size() < kMostDoubts ? absl::OkStatus() : Close();
    }
    while (scorer_works_ && !doubted_.empty()) {
      SHUNT_RETURN_IF_ERROR(Log(std::move(doubted_.back())));
      doubted_.pop_back();
    }
    return Log(std::move(finished));
  }

  absl::Status Close() {
    if (doubted_.empty()) return folder_.Flush();
    const io::RunRecord& run = doubted_.front().run;
    return absl::UnavailableError(
        absl::StrCat("the scorer seems broken, since it has scored nothing. On ", run.puzzle.name,
                     ", ", run.measurement.details));
  }

 private:
  absl::Status Log(Finished finished) {
    SHUNT_RETURN_IF_ERROR(
        folder_.Append(finished.run, keeps_outputs_ ? &finished.outputs : nullptr));
    on_run_(std::move(finished.run));
    return absl::OkStatus();
  }

  bool keeps_outputs_;
  bool scorer_works_;
  io::RunFolder& folder_;
  absl::FunctionRef<void(io::RunRecord)> on_run_;
  std::vector<Finished> doubted_;
};

}  // namespace

absl::Status Workload::Run(int parallel, io::RunFolder& folder, const Interrupts& interrupts,
                           absl::FunctionRef<void(io::RunRecord)> on_run) const {
  std::mutex mutex;
  size_t next = 0;
  absl::Status status;
  Logger logger(*this, folder, on_run);
  const auto work = [&] {
    std::unique_lock lock(mutex);
    while (status.ok() && next < jobs.size()) {
      const Job& job = jobs[next++];
      lock.unlock();
      absl::StatusOr<Finished> finished = RunOne(*this, job, folder, interrupts);
      lock.lock();
      status.Update(finished.ok() ? logger.Add(*std::move(finished)) : finished.status());
    }
  };
  // A job that waits for an outside solver still holds a thread, so there may be more than cores.
  const tbb::global_control threads(
      tbb::global_control::max_allowed_parallelism,
      std::max(parallel * allowance.threads, search::AvailableCores()));
  {
    search::Handover handover;
    tbb::task_arena(parallel).execute([&] {
      tbb::task_group group;
      for (int job = 0; job < parallel; ++job) group.run(handover.TaskFor(work));
      group.wait();
    });
  }
  status.Update(logger.Close());
  return status;
}

}  // namespace shunt::lab

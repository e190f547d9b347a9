#include "tools/lab/running/workload.h"

#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/files.h"
#include "tools/games/solve_and_check.h"
#include "tools/lab/running/attempt.h"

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

// Makes the run again if it was disturbed: by a pause, or by a write to one of its build's files.
absl::StatusOr<Attempt> RunUndisturbed(const Workload& workload, const Job& job, const Case& input,
                                       const Interrupts& interrupts) {
  const Build& build = job.entrant->build;
  Allowance allowance = workload.plan.limits;
  allowance.seed += job.repeat;
  for (int tries = 1;; ++tries) {
    SHUNT_ASSIGN_OR_RETURN(const int rewrites_before, workload.sources.CountRewrites(build));
    const int resumptions = interrupts.resumptions;
    absl::StatusOr<Attempt> attempt = MakeAttempt(
        *job.entrant, input,
        {workload.problem, allowance, workload.plan.discards_outputs, interrupts.cancelled});
    if (interrupts.cancelled) return absl::Status(kInterrupted, "interrupted");
    SHUNT_ASSIGN_OR_RETURN(const int rewrites, workload.sources.CountRewrites(build));
    const bool paused = resumptions != interrupts.resumptions || (attempt.ok() && attempt->stalled);
    if (rewrites == rewrites_before && !paused) return attempt;
    if (tries < kMaxAttempts) continue;
    if (!attempt.ok() || attempt->measured.value) return attempt;
    return absl::Status(kRunsLost,
                        absl::StrCat("the run on ", input.record.name, " was ",
                                     paused ? "suspended" : "rebuilt", " again and again"));
  }
}

absl::StatusOr<Finished> RunOne(const Workload& workload, const Job& job,
                                const io::RunFolder& folder, const Interrupts& interrupts) {
  const search::Clock::time_point start = search::Clock::now();
  SHUNT_ASSIGN_OR_RETURN(Case input, workload.problem.Load(*job.puzzle));
  if (input.record.fingerprint != job.puzzle->fingerprint) {
    return absl::FailedPreconditionError(absl::StrCat(
        job.puzzle->name, " was changed during the experiment",
        input.path.empty() ? "; a generator must make the same case of the same seed" : ""));
  }
  if (!workload.plan.discards_outputs && input.is_worth_keeping &&
      input.input.size() <= io::kMaxFileBytes) {
    SHUNT_RETURN_IF_ERROR(folder.KeepInput(
        input.record.fingerprint,
        input.puzzle ? io::ReadBytes(input.path).value_or(input.input) : input.input, input.path));
  }
  SHUNT_ASSIGN_OR_RETURN(Attempt attempt, RunUndisturbed(workload, job, input, interrupts));
  attempt.measured.repeat = job.repeat;
  attempt.measured.overhead_seconds =
      static_cast<float>(games::SecondsSince(start) - attempt.measured.seconds);
  if (!attempt.features.empty()) input.record.features = std::move(attempt.features);
  return Finished{{std::move(input.record), job.entrant->record, std::move(attempt.measured)},
                  std::move(attempt.outputs),
                  attempt.scorer_in_doubt};
}

// Holds back the runs that the scorer could not score, until it has shown that it works.
class Logger {
 public:
  Logger(const Workload& workload, io::RunFolder& folder,
         absl::FunctionRef<void(io::RunRecord)> on_run)
      : keeps_outputs_(!workload.plan.discards_outputs),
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
      absl::StatusOr<Finished> finished;
      try {
        finished = RunOne(*this, job, folder, interrupts);
      } catch (const std::exception& error) {
        finished = absl::InternalError(error.what());
      }
      lock.lock();
      status.Update(finished.ok() ? logger.Add(*std::move(finished)) : finished.status());
    }
  };
  // These are not TBB's threads, since they mostly wait, and TBB aborts if it is refused one.
  std::vector<std::jthread> threads;
  try {
    while (std::ssize(threads) + 1 < std::min<ptrdiff_t>(parallel, std::ssize(jobs)))
      threads.emplace_back(work);
  } catch (const std::system_error&) {
    // Those that have started share the jobs.
  }
  work();
  threads.clear();
  status.Update(logger.Close());
  return status;
}

}  // namespace shunt::lab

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
#include "tools/lab/process/stop.h"
#include "tools/lab/running/attempt.h"

namespace shunt::lab {
namespace {

constexpr int kMaxAttempts = 3;
// So many runs without a score, and none with one, show that the scorer is at fault.
constexpr size_t kMostDoubts = 12;

struct Finished {
  io::RunRecord run;
  io::Outputs outputs;
};

// Makes the run again if it was disturbed: by a pause, or by a write to one of its build's files.
absl::StatusOr<Attempt> RunUndisturbed(const Workload& workload, const RunOrder& order,
                                       const Case& input, const Interrupts& interrupts) {
  const Solver& solver = *order.solver;
  Allowance allowance = workload.request.limits;
  allowance.seed += order.repeat;
  for (int tries = 1;; ++tries) {
    SHUNT_ASSIGN_OR_RETURN(const int rewrites_before, workload.sources.CountRewrites(solver));
    const int resumptions = interrupts.resumptions;
    absl::StatusOr<Attempt> attempt = MakeAttempt(
        solver, input,
        {workload.problem, allowance, workload.request.discards_outputs, interrupts.cancelled});
    if (interrupts.cancelled) return Interrupted();
    SHUNT_ASSIGN_OR_RETURN(const int rewrites, workload.sources.CountRewrites(solver));
    const bool paused = resumptions != interrupts.resumptions || (attempt.ok() && attempt->stalled);
    if (rewrites == rewrites_before && !paused) return attempt;
    if (tries < kMaxAttempts) continue;
    if (!attempt.ok() || attempt->measured.value) return attempt;
    return Stopped(Stop::kRunsLost,
                   absl::StrCat("the run on ", input.name, " was ",
                                paused ? "suspended" : "rebuilt", " again and again"));
  }
}

// `input` is the case of the thread's last run. A case that comes from a seed is not made again.
absl::StatusOr<Finished> RunOne(const Workload& workload, const RunOrder& order,
                                const io::RunFolder& folder, const Interrupts& interrupts,
                                Case& input) {
  const search::Clock::time_point start = search::Clock::now();
  const CaseSource& source = order.source;
  if (input.name != source.name || !source.path.empty()) {
    input = {};  // Two large cases are never held at once.
    SHUNT_ASSIGN_OR_RETURN(input, workload.problem.Load(source, interrupts.cancelled));
  }
  if (!source.fingerprint.empty() && input.fingerprint != source.fingerprint) {
    return absl::FailedPreconditionError(absl::StrCat(
        source.name, " was changed during the experiment",
        input.path.empty() ? "; a generator must make the same case of the same seed" : ""));
  }
  if (!workload.request.discards_outputs && input.is_worth_keeping &&
      input.input.size() <= io::kMaxFileBytes) {
    SHUNT_RETURN_IF_ERROR(folder.KeepInput(
        input.fingerprint,
        input.puzzle ? io::ReadBytes(input.path).value_or(input.input) : input.input, input.path));
  }
  SHUNT_ASSIGN_OR_RETURN(Attempt attempt, RunUndisturbed(workload, order, input, interrupts));
  io::Measurement& measured = attempt.measured;
  measured.repeat = order.repeat;
  measured.overhead_seconds = static_cast<float>(games::SecondsSince(start) - measured.seconds);
  if (workload.problem.knows_features()) measured.features = input.features;
  return Finished{{{input.name, input.fingerprint}, *order.solver, std::move(measured)},
                  std::move(attempt.outputs)};
}

// Holds back the runs that the scorer could not score, until it has shown that it works.
class Logger {
 public:
  Logger(const Workload& workload, io::RunFolder& folder,
         absl::FunctionRef<void(io::RunRecord)> on_run)
      : keeps_outputs_(!workload.request.discards_outputs),
        has_scorer_(!workload.problem.scorer().empty()),
        scorer_works_(workload.scorer_works),
        folder_(folder),
        on_run_(on_run) {}

  absl::Status Add(Finished finished) {
    scorer_works_ |= ShowsScorerWorks(finished.run.measurement);
    if (has_scorer_ && finished.run.measurement.cause == io::Cause::kNoScore && !scorer_works_) {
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
                     ", ", run.measurement.failure->details));
  }

 private:
  absl::Status Log(Finished finished) {
    SHUNT_RETURN_IF_ERROR(
        folder_.Append(finished.run, keeps_outputs_ ? &finished.outputs : nullptr));
    on_run_(std::move(finished.run));
    return absl::OkStatus();
  }

  bool keeps_outputs_;
  bool has_scorer_;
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
    Case input;
    std::unique_lock lock(mutex);
    while (status.ok() && next < runs) {
      const RunOrder order = order_at(next++);
      lock.unlock();
      absl::StatusOr<Finished> finished;
      try {
        finished = RunOne(*this, order, folder, interrupts, input);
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
    while (threads.size() + 1 < std::min<size_t>(parallel, runs)) threads.emplace_back(work);
  } catch (const std::system_error&) {
    // Those that have started share the jobs.
  }
  work();
  threads.clear();
  status.Update(logger.Close());
  return status;
}

}  // namespace shunt::lab

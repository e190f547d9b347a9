#include "tools/lab/running/workload.h"

#include <mutex>
#include <system_error>
#include <thread>

#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/files.h"
#include "tools/games/solve_and_check.h"

namespace shunt::lab {
namespace {

constexpr int kMaxAttempts = 3;
// So many runs without a score, and none with one, show that the scorer is at fault.
constexpr size_t kMostDoubts = 12;

// Makes the run again if it was disturbed: by a pause, or by a write to one of its build's files.
absl::StatusOr<Attempt> RunUndisturbed(Context& context, const RunOrder& order, const Case& input) {
  const Solver& solver = *order.solver;
  const Interrupts& interrupts = context.observer.interrupts;
  for (int tries = 1;; ++tries) {
    SHUNT_ASSIGN_OR_RETURN(const int rewrites_before, context.sources.CountRewrites(solver));
    const int resumptions = interrupts.resumptions;
    absl::StatusOr<Attempt> attempt = MakeAttempt(context, order, input);
    if (interrupts.cancelled) return Interrupted();
    SHUNT_ASSIGN_OR_RETURN(const int rewrites, context.sources.CountRewrites(solver));
    const bool paused = resumptions != interrupts.resumptions || (attempt.ok() && attempt->stalled);
    if (rewrites == rewrites_before && !paused) return attempt;
    if (tries < kMaxAttempts) continue;
    if (!attempt.ok() || attempt->run.measurement.value || attempt->run.measurement.unscored)
      return attempt;
    return Stopped(Stop::kRunsLost,
                   absl::StrCat("the run on ", input.name, " was ",
                                paused ? "suspended" : "rebuilt", " again and again"));
  }
}

// `input` is the case of the thread's last run. A case that comes from a seed is not made again.
absl::StatusOr<Attempt> RunOne(Context& context, const RunOrder& order, Case& input) {
  const search::Clock::time_point start = search::Clock::now();
  const CaseSource& source = order.source;
  if (input.name != source.name || !source.path.empty()) {
    input = {};  // Two large cases are never held at once.
    SHUNT_ASSIGN_OR_RETURN(input, context.problem.Load(source, context.cancelled()));
  }
  if (!source.fingerprint.empty() && input.fingerprint != source.fingerprint) {
    return absl::FailedPreconditionError(absl::StrCat(
        source.name, " was changed during the experiment",
        input.path.empty() ? "; a generator must make the same case of the same seed" : ""));
  }
  if (!context.request.discards_outputs && input.is_worth_keeping &&
      input.input.size() <= io::kMaxFileBytes) {
    SHUNT_RETURN_IF_ERROR(context.folder.KeepInput(
        input.fingerprint,
        input.puzzle ? io::ReadBytes(input.path).value_or(input.input) : input.input, input.path));
  }
  SHUNT_ASSIGN_OR_RETURN(Attempt attempt, RunUndisturbed(context, order, input));
  io::Measurement& measured = attempt.run.measurement;
  measured.repeat = order.repeat;
  measured.overhead_seconds = static_cast<float>(games::SecondsSince(start) - measured.seconds);
  if (input.puzzle && measured.features->empty()) measured.features = input.features;
  attempt.run.puzzle = {input.name, input.fingerprint};
  attempt.run.solver = *order.solver;
  return attempt;
}

absl::Status ScorerIsBroken(const io::RunRecord& run) {
  return absl::UnavailableError(
      absl::StrCat("the scorer seems broken, since it has scored nothing. On ", run.puzzle.name,
                   ", ", run.measurement.failure->details));
}

}  // namespace

absl::Status Workload::Run(Context& context, int parallel,
                           absl::FunctionRef<void(io::RunRecord)> on_run) const {
  // The runs that the scorer could not score are held back, until it has shown that it works.
  std::vector<Attempt> doubted;
  const bool has_scorer = !context.problem.scorer().empty();
  const auto log = [&](Attempt& attempt) {  // It takes the attempt's contents.
    context.scorer_works |= !has_scorer || context.ShowsScorerWorks(attempt.run.measurement);
    const bool is_doubted =
        attempt.run.measurement.cause == io::Cause::kNoScore && !context.scorer_works;
    doubted.push_back(std::move(attempt));
    if (is_doubted)
      return doubted.size() < kMostDoubts ? absl::OkStatus() : ScorerIsBroken(doubted.front().run);
    do {
      Attempt last = std::move(doubted.back());
      doubted.pop_back();
      SHUNT_RETURN_IF_ERROR(context.folder.Append(
          last.run, context.request.discards_outputs ? nullptr : &last.outputs));
      on_run(std::move(last.run));
    } while (context.scorer_works && !doubted.empty());
    return absl::OkStatus();
  };
  std::mutex mutex;
  size_t next = 0;
  absl::Status status;
  const auto work = [&] {
    Case input;
    std::unique_lock lock(mutex);
    while (status.ok() && next < runs) {
      const RunOrder order = order_at(next++);
      lock.unlock();
      absl::StatusOr<Attempt> finished;
      try {
        finished = RunOne(context, order, input);
      } catch (const std::exception& error) {
        finished = absl::InternalError(error.what());
      }
      lock.lock();
      status.Update(finished.ok() ? log(*finished) : finished.status());
    }
  };
  // These are not TBB's threads, since they mostly wait, and TBB aborts if it is refused one.
  std::vector<std::jthread> threads;
  try {
    while (threads.size() + 1 < std::min<size_t>(parallel, runs)) threads.emplace_back(work);
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // Those that have started share the jobs.
  }
  work();
  threads.clear();
  status.Update(doubted.empty() ? context.folder.Flush() : ScorerIsBroken(doubted.front().run));
  return status;
}

}  // namespace shunt::lab

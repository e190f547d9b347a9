// Makes one run of one solver on one case.

#include <cmath>
#include <csignal>
#include <ctime>
#include <limits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/status_macros.h"
#include "io/crash_message.h"
#include "io/encoding.h"
#include "tools/games/solution_json.h"
#include "tools/lab/process/subprocess.h"
#include "tools/lab/running/workload.h"

namespace shunt::lab {
namespace {

constexpr size_t kLoggedErrorBytes = 4096;

double ThreadCpuSeconds() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec);
}

void Fail(io::Cause cause, std::string details, io::Measurement& measured) {
  measured.cause = cause;
  measured.failure = io::Shared(io::Failure{std::move(details)});
}

io::Cause CauseOf(games::Status status) {
  if (status == games::Status::kNotFound) return io::Cause::kNotFound;
  return status == games::Status::kUnsolvable ? io::Cause::kUnsolvable : io::Cause::kError;
}

io::Cause CauseOf(Execution::End end) {
  if (end == Execution::End::kTimedOut) return io::Cause::kTimeout;
  if (end == Execution::End::kFlooded) return io::Cause::kTooMuchOutput;
  return end == Execution::End::kOverMemory ? io::Cause::kTooMuchMemory : io::Cause::kCrash;
}

void Record(games::Solution solution, const Allowance& allowance, Attempt& attempt) {
  io::Measurement& measured = attempt.run.measurement;
  measured.cause = io::Cause::kNone;
  measured.lower_bound = solution.lower_bound;
  measured.seconds = solution.seconds;
  measured.work = solution.work;
  attempt.outputs.answer = std::move(solution.answer);
  if (!solution.moves) {
    Fail(CauseOf(solution.status), solution.message, measured);
  } else if (solution.seconds > allowance.EffectiveSeconds().value_or(solution.seconds)) {
    Fail(io::Cause::kTimeout, absl::StrCat("the answer took ", solution.seconds, " s"), measured);
  } else {
    measured.value = solution.moves;
    measured.optimal = solution.status == games::Status::kOptimal;
  }
}

Attempt AttemptOf(const Execution& run, bool has_ended_well) {
  Attempt attempt{.stalled = run.stalled};
  // The peak is rounded as the log will hold it, so that a report says the same.
  attempt.run.measurement = {.seconds = run.seconds,
                             .cpu_seconds = run.cpu_seconds,
                             .peak_mb = static_cast<float>(std::ceil(run.peak_mb * 10) / 10)};
  if (!has_ended_well) Fail(CauseOf(run.end), run.DescribeEnd(), attempt.run.measurement);
  return attempt;
}

// A solver that was asked to stop may die of that very signal, as a shell that wraps it will.
bool HasEndedWell(const Execution& run, const Allowance& allowance) {
  if (run.end == Execution::End::kKilled) return run.is_late && run.code == SIGTERM;
  return run.end == Execution::End::kExited &&
         (run.code == 0 || allowance.ok_exits.contains(run.code) ||
          (run.is_late && run.code == 128 + SIGTERM));
}

// A long stack may have pushed the error itself out of the end.
std::string ErrorsToLog(const std::string& errors) {
  const std::string end = errors.substr(errors.size() - std::min(errors.size(), kLoggedErrorBytes));
  const std::string error = io::RuntimeErrorIn(end).empty() ? io::RuntimeErrorIn(errors) : "";
  return io::ValidUtf8(error.empty() ? end : absl::StrCat(error.substr(0, 300), "\n ...\n", end));
}

Attempt RunStrategy(const Solver& solver, const Case& input, const Allowance& allowance,
                    const Context& context) {
  const double cpu_before = ThreadCpuSeconds();
  const search::Clock::time_point start = search::Clock::now();
  search::Budget budget(allowance.ForSearch(start, context.cancelled()));
  games::Solution solution =
      input.puzzle->Solve(solver.strategy, {budget, 1, allowance.seed}, start, nullptr);
  Attempt attempt{{.measurement = {.cpu_seconds = ThreadCpuSeconds() - cpu_before}}};
  Record(std::move(solution), allowance, attempt);
  // Shunt's own strategies stop in time, unless they were kept from running.
  attempt.stalled = attempt.run.measurement.cause == io::Cause::kTimeout &&
                    attempt.run.measurement.cpu_seconds + 0.5 < attempt.run.measurement.seconds / 2;
  return attempt;
}

// Only a process of its own has a peak of memory, and a processor time for all its threads.
absl::StatusOr<Attempt> RunStrategyApart(const Solver& solver, const Case& input,
                                         const Allowance& allowance, const Context& context) {
  Words command = {kOwnProgram,
                   "solve",
                   "--json",
                   "--strategy=" + solver.strategy.ToString(),
                   absl::StrCat("--threads=", allowance.threads),
                   absl::StrCat("--seed=", allowance.seed),
                   absl::StrCat("--game=", context.problem.options().game)};
  if (allowance.seconds)
    command.push_back(absl::StrFormat("--time-limit=%.9g", *allowance.seconds));
  if (allowance.work) command.push_back(absl::StrCat("--work-limit=", *allowance.work));
  SHUNT_ASSIGN_OR_RETURN(
      const Execution run,
      Execute({command, input.input, std::numeric_limits<double>::infinity(), &context.cancelled(),
               allowance.memory_mb, 2 * input.puzzle->AnswerCapacity().bytes}));
  Attempt attempt = AttemptOf(run, run.succeeded());
  if (auto solution = games::SolutionFromJson(run.output);
      solution && run.end == Execution::End::kExited)
    Record(*std::move(solution), allowance, attempt);
  return attempt;
}

absl::StatusOr<Attempt> RunCommand(const Solver& solver, const Case& input,
                                   const Allowance& allowance, const Context& context) {
  const Problem& problem = context.problem;
  const bool discards_outputs = context.request.discards_outputs;
  ScratchFolder scratch;
  SHUNT_ASSIGN_OR_RETURN(io::TextFields values,
                         problem.Placeholders(solver.command, input, allowance, scratch));
  io::ScoreLines errors = problem.NewScoreReader();
  Launch launch{solver.Filled(values), input.input,
                allowance.seconds.value_or(games::kDefaultSeconds), &context.cancelled(),
                allowance.memory_mb};
  if (input.puzzle) launch.output_bytes = input.puzzle->AnswerCapacity().bytes;
  launch.grace = allowance.grace.value_or(0);
  launch.on_error_line = [&errors](absl::string_view line) { errors.ReadLine(line); };
  SHUNT_ASSIGN_OR_RETURN(Execution run, Execute(launch));
  Attempt attempt = AttemptOf(run, HasEndedWell(run, allowance));
  io::Measurement& measured = attempt.run.measurement;
  Judgement judgement{.features = errors.features()};
  if (!measured.failed()) {
    SHUNT_ASSIGN_OR_RETURN(judgement, problem.Judge(input, run.output, errors, std::move(values),
                                                    context.cancelled()));
    measured.value = judgement.value;
    measured.unscored = judgement.unscored && !run.is_late;
    const std::string reason = discards_outputs ? "" : judgement.solvers_reason;
    if (!judgement.value) {
      Fail(judgement.cause,
           io::ValidUtf8(absl::StrCat(reason, reason.empty() ? "" : "; ", judgement.details)),
           measured);
    }
  }
  if (run.is_late && measured.failed() && run.end <= Execution::End::kKilled)
    Fail(io::Cause::kTimeout, "it gave no answer that counts in its grace", measured);
  // A custom case has only the features that other runs told, which are not this run's.
  if (input.puzzle) io::AddFeatures(*input.features, judgement.features);
  if (!judgement.features.empty()) measured.features = io::Shared(std::move(judgement.features));
  if (!measured.value && !discards_outputs)
    measured.failure =
        io::Shared(io::Failure{measured.failure->details, ErrorsToLog(run.last_errors)});
  if (run.end == Execution::End::kFlooded) run.output.resize(kLoggedErrorBytes);
  const std::string picture_name = judgement.picture.empty() ? "" : problem.options().picture;
  attempt.outputs = {std::move(run.output), std::move(run.last_errors),
                     std::move(judgement.picture), picture_name};
  return attempt;
}

}  // namespace

absl::StatusOr<Attempt> MakeAttempt(const Context& context, const RunOrder& order,
                                    const Case& input) {
  Allowance allowance = context.request.limits;
  allowance.seed += order.repeat;
  if (order.solver->is_command()) return RunCommand(*order.solver, input, allowance, context);
  if (allowance.memory_mb || allowance.threads > 1)
    return RunStrategyApart(*order.solver, input, allowance, context);
  return RunStrategy(*order.solver, input, allowance, context);
}

}  // namespace shunt::lab

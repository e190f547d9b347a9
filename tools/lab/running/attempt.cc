#include "tools/lab/running/attempt.h"

#include <array>
#include <cmath>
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
  io::Measurement& measured = attempt.measured;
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

Attempt AttemptOf(const Execution& run) {
  // The peak is rounded as the log will hold it, so that a report says the same.
  Attempt attempt{.measured = {.seconds = run.seconds,
                               .cpu_seconds = run.cpu_seconds,
                               .peak_mb = static_cast<float>(std::ceil(run.peak_mb * 10) / 10)},
                  .stalled = run.stalled};
  if (!run.succeeded()) Fail(CauseOf(run.end), run.DescribeEnd(), attempt.measured);
  return attempt;
}

// A long stack may have pushed the error itself out of the end.
std::string ErrorsToLog(const std::string& errors) {
  const std::string end = errors.substr(errors.size() - std::min(errors.size(), kLoggedErrorBytes));
  const std::string error = io::RuntimeErrorIn(end).empty() ? io::RuntimeErrorIn(errors) : "";
  return io::ValidUtf8(error.empty() ? end : absl::StrCat(error.substr(0, 300), "\n ...\n", end));
}

Attempt RunStrategy(const Solver& solver, const Case& input, const AttemptTerms& terms) {
  const double cpu_before = ThreadCpuSeconds();
  const search::Clock::time_point start = search::Clock::now();
  search::Budget budget(terms.allowance.ForSearch(start, terms.cancelled));
  games::Solution solution =
      input.puzzle->Solve(solver.strategy, {budget, 1, terms.allowance.seed}, start, nullptr);
  Attempt attempt{{.cpu_seconds = ThreadCpuSeconds() - cpu_before}};
  Record(std::move(solution), terms.allowance, attempt);
  // Shunt's own strategies stop in time, unless they were kept from running.
  attempt.stalled = attempt.measured.cause == io::Cause::kTimeout &&
                    attempt.measured.cpu_seconds + 0.5 < attempt.measured.seconds / 2;
  return attempt;
}

// Only a process of its own has a peak of memory, and a processor time for all its threads.
absl::StatusOr<Attempt> RunStrategyApart(const Solver& solver, const Case& input,
                                         const AttemptTerms& terms) {
  const Allowance& allowance = terms.allowance;
  Words command = {kOwnProgram,
                   "solve",
                   "--json",
                   "--strategy=" + solver.strategy.ToString(),
                   absl::StrCat("--threads=", allowance.threads),
                   absl::StrCat("--seed=", allowance.seed),
                   absl::StrCat("--game=", input.game)};
  if (allowance.seconds)
    command.push_back(absl::StrFormat("--time-limit=%.9g", *allowance.seconds));
  if (allowance.work) command.push_back(absl::StrCat("--work-limit=", *allowance.work));
  SHUNT_ASSIGN_OR_RETURN(
      const Execution run,
      Execute({command, input.input, std::numeric_limits<double>::infinity(), &terms.cancelled,
               allowance.memory_mb, 2 * input.puzzle->AnswerCapacity().bytes}));
  Attempt attempt = AttemptOf(run);
  if (auto solution = games::SolutionFromJson(run.output);
      solution && run.end == Execution::End::kExited)
    Record(*std::move(solution), allowance, attempt);
  return attempt;
}

absl::StatusOr<Attempt> RunCommand(const Solver& solver, const Case& input,
                                   const AttemptTerms& terms) {
  const auto& [problem, allowance, discards_outputs, cancelled] = terms;
  ScratchFolder scratch;
  SHUNT_ASSIGN_OR_RETURN(io::TextFields values,
                         problem.Placeholders(solver.command, input, allowance, scratch));
  io::ScoreLines errors = problem.NewScoreReader();
  Launch launch{solver.Filled(values), input.input,
                allowance.seconds.value_or(games::kDefaultSeconds), &cancelled,
                allowance.memory_mb};
  if (input.puzzle) launch.output_bytes = input.puzzle->AnswerCapacity().bytes;
  launch.on_error_line = [&errors](absl::string_view line) { errors.ReadLine(line); };
  SHUNT_ASSIGN_OR_RETURN(Execution run, Execute(launch));
  Attempt attempt = AttemptOf(run);
  io::Measurement& measured = attempt.measured;
  Judgement judgement{.features = errors.features()};
  if (run.succeeded()) {
    SHUNT_ASSIGN_OR_RETURN(judgement,
                           problem.Judge(input, run.output, errors, std::move(values), cancelled));
    measured.value = judgement.value;
    const std::string reason = discards_outputs ? "" : judgement.solvers_reason;
    if (!judgement.value) {
      Fail(judgement.cause,
           io::ValidUtf8(absl::StrCat(reason, reason.empty() ? "" : "; ", judgement.details)),
           measured);
    }
  }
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

absl::StatusOr<Attempt> MakeAttempt(const Solver& solver, const Case& input,
                                    const AttemptTerms& terms) {
  if (solver.is_command()) return RunCommand(solver, input, terms);
  if (terms.allowance.memory_mb || terms.allowance.threads > 1)
    return RunStrategyApart(solver, input, terms);
  return RunStrategy(solver, input, terms);
}

}  // namespace shunt::lab

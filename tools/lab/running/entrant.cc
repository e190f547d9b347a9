#include "tools/lab/running/entrant.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <filesystem>
#include <limits>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/search/status_macros.h"
#include "io/encoding.h"
#include "io/json.h"
#include "tools/lab/process/scratch_folder.h"

namespace shunt::lab {
namespace {

using Attempt = Entrant::Attempt;

constexpr size_t kDetailBytes = 4096;

double CpuSeconds(clockid_t clock) {
  timespec used{};
  clock_gettime(clock, &used);
  return static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec);
}

void Fail(io::Measurement& measured, absl::string_view cause, absl::string_view details) {
  measured.value.reset();
  measured.optimal = false;
  measured.cause = std::string(cause);
  measured.details = std::string(details);
}

// A log holds only UTF-8, and what it holds must match next time.
std::string Storable(const std::string& text) {
  return io::ValidUtf8(text) == text ? text : absl::CHexEscape(text);
}

void Record(const games::Solution& solution, const Allowance& allowance,
            io::Measurement& measured) {
  measured.value = solution.moves;
  measured.optimal = solution.status == games::Status::kOptimal;
  measured.lower_bound = solution.lower_bound;
  measured.seconds = solution.seconds;
  measured.work = solution.work;
  if (!solution.moves) {
    Fail(measured, NameOf(solution.status), solution.message);
  } else if (const std::optional<double> limit = allowance.EffectiveSeconds();
             limit && solution.seconds > *limit) {
    Fail(measured, "timeout", absl::StrCat("the answer took ", solution.seconds, " s"));
  }
}

// With the failure, if it did not end well.
Attempt AttemptOf(const Execution& run) {
  Attempt attempt{{.seconds = run.seconds,
                   .cpu_seconds = run.cpu_seconds,
                   // As the log will hold it, so that a report says the same.
                   .peak_mb = static_cast<float>(std::ceil(run.peak_mb * 10) / 10)}};
  attempt.stalled = run.stalled;
  // By Execution::End.
  constexpr std::array kCauses = {"crash",           "crash",           "timeout",
                                  "too much output", "too much memory", "cancelled"};
  if (!run.succeeded())
    Fail(attempt.measured, kCauses[static_cast<size_t>(run.end)], run.DescribeEnd());
  return attempt;
}

absl::StatusOr<io::TextFields> PlaceholdersFor(const Words& commands, const Case& input,
                                               const Allowance& allowance, ScratchFolder& scratch) {
  io::TextFields values = {
      {"seed", absl::StrCat(allowance.seed)},
      {"time_limit", absl::StrFormat("%.9g", allowance.seconds.value_or(games::kDefaultSeconds))}};
  if (const std::optional<uint64_t> seed = SeedOf(input.record.name)) {
    values["case_seed"] = absl::StrCat(*seed);
  } else if (HasPlaceholder(commands, "case_seed")) {
    return absl::InvalidArgumentError(
        absl::StrCat(input.record.name, ": {case_seed} needs a case that is named by a number"));
  }
  if (!input.path.empty()) {
    values["case"] = std::filesystem::absolute(input.path);
  } else if (HasPlaceholder(commands, "case")) {
    SHUNT_ASSIGN_OR_RETURN(values["case"], scratch.Write(input.record.name, input.input));
  }
  return values;
}

}  // namespace

NamedSpec::NamedSpec(const std::string& text) : spec(text) {
  const size_t equals = text.find_first_of("=:");
  if (equals == std::string::npos || equals == 0 || text[equals] != '=') return;
  name = Storable(std::string(absl::StripAsciiWhitespace(text.substr(0, equals))));
  spec = std::string(absl::StripLeadingAsciiWhitespace(text.substr(equals + 1)));
}

absl::StatusOr<Entrant> Entrant::Parse(const std::string& text, const Problem& problem,
                                       Builds& builds, const io::TextFields& parameters) {
  Entrant entrant(text);
  SHUNT_RETURN_IF_ERROR(absl::StartsWith(entrant.source_.spec, kExecPrefix)
                            ? entrant.ParseCommand(problem, builds, parameters)
                            : entrant.ParseStrategy(problem, builds, parameters));
  if (parameters.empty()) entrant.record_.name = entrant.source_.name;
  return entrant;
}

absl::Status Entrant::ParseStrategy(const Problem& problem, Builds& builds,
                                    const io::TextFields& parameters) {
  if (problem.catalogue().empty()) {
    return absl::InvalidArgumentError(
        absl::StrCat("a custom problem has no strategy '", source_.spec, "'; give exec:COMMAND"));
  }
  SHUNT_ASSIGN_OR_RETURN(strategy_, strategies::ParseSpec(source_.spec, problem.catalogue()));
  strategies::Settings swept;
  for (const auto& [name, value] : parameters) {
    SHUNT_ASSIGN_OR_RETURN(const strategies::Parameter* parameter,
                           FindParameter(strategy_.strategy->parameters, name));
    SHUNT_RETURN_IF_ERROR(swept.Set(*parameter, value));
  }
  strategy_.settings.Override(std::move(swept));
  record_ = {parameters.empty() ? source_.spec : strategy_.ToString(), strategy_.Identity(),
             builds.FingerprintOf(kOwnProgram), parameters};
  return absl::OkStatus();
}

absl::Status Entrant::ParseCommand(const Problem& problem, Builds& builds,
                                   const io::TextFields& parameters) {
  SHUNT_ASSIGN_OR_RETURN(command_, SplitWords(source_.spec.substr(kExecPrefix.size())));
  if (command_.empty()) return absl::InvalidArgumentError("exec: needs a command");
  for (const auto& [name, value] : parameters) {
    if (HasPlaceholder(command_, name)) continue;
    return absl::InvalidArgumentError(
        absl::StrCat("unknown parameter '", name, "': the command has no {", name, "}"));
  }
  command_ = Fill(std::move(command_), parameters);
  if (!problem.has_inputs() &&
      (HasPlaceholder(command_, "case") || HasPlaceholder(problem.scorer(), "case"))) {
    return absl::InvalidArgumentError(
        "{case} needs --cases or --generator; with seeds alone, use {case_seed}");
  }
  SHUNT_ASSIGN_OR_RETURN(build_, builds.Of(command_));
  const std::string identity = Storable(absl::StrCat(kExecPrefix, JoinWords(command_)));
  record_ = {parameters.empty() ? Storable(source_.spec) : identity, identity, build_.id,
             parameters};
  return absl::OkStatus();
}

absl::StatusOr<Attempt> Entrant::Run(const Problem& problem, const Case& input,
                                     const Allowance& allowance,
                                     const std::atomic<bool>& cancelled) const {
  absl::StatusOr<Attempt> attempt;
  if (!command_.empty()) {
    attempt = RunCommand(problem, input, allowance, cancelled);
  } else if (allowance.memory_mb) {
    attempt = RunStrategyApart(input, allowance, cancelled);
  } else {
    attempt = RunStrategy(input, allowance, cancelled);
  }
  if (cancelled) return absl::CancelledError("interrupted");
  return attempt;
}

Attempt Entrant::RunStrategy(const Case& input, const Allowance& allowance,
                             const std::atomic<bool>& cancelled) const {
  const double cpu_before = CpuSeconds(CLOCK_THREAD_CPUTIME_ID);
  const search::Clock::time_point start = search::Clock::now();
  search::Budget budget(allowance.ForSearch(start, cancelled));
  games::Solution solution =
      input.puzzle->Solve(strategy_, {budget, allowance.threads, allowance.seed}, start, nullptr);
  Attempt attempt{{.cpu_seconds = CpuSeconds(CLOCK_THREAD_CPUTIME_ID) - cpu_before}};
  Record(solution, allowance, attempt.measured);
  attempt.outputs.answer = std::move(solution.answer);
  // Shunt's own strategies stop in time, unless they were kept from running.
  attempt.stalled = attempt.measured.cause == "timeout" &&
                    attempt.measured.cpu_seconds + 0.5 < solution.seconds / 2;
  return attempt;
}

// Only a process of its own has a peak of memory.
absl::StatusOr<Attempt> Entrant::RunStrategyApart(const Case& input, const Allowance& allowance,
                                                  const std::atomic<bool>& cancelled) const {
  Words command = {kOwnProgram,
                   "solve",
                   "--json",
                   "--strategy",
                   strategy_.ToString(),
                   absl::StrCat("--threads=", allowance.threads),
                   absl::StrCat("--seed=", allowance.seed),
                   absl::StrCat("--game=", input.game)};
  if (allowance.seconds)
    command.push_back(absl::StrFormat("--time-limit=%.9g", *allowance.seconds));
  if (allowance.work) command.push_back(absl::StrCat("--work-limit=", *allowance.work));
  SHUNT_ASSIGN_OR_RETURN(Execution run,
                         Execute({command, input.input, std::numeric_limits<double>::infinity(),
                                  allowance.memory_mb, "", &cancelled}));
  Attempt attempt = AttemptOf(run);
  const io::Json json = io::Json::parse(run.output, nullptr, /*allow_exceptions=*/false);
  if (run.end != Execution::End::kExited || !json.is_object()) return attempt;
  games::Solution solution{.lower_bound = json["lower_bound"],
                           .seconds = json["seconds"],
                           .work = json["work"],
                           .message = json.value("message", "")};
  for (const games::Status status : {games::Status::kOptimal, games::Status::kFeasible,
                                     games::Status::kUnsolvable, games::Status::kNotFound}) {
    if (json["status"] == std::string(NameOf(status))) solution.status = status;
  }
  if (json["moves"].is_number()) solution.moves = json["moves"].get<int>();
  Record(solution, allowance, attempt.measured);
  attempt.outputs.answer = json["answer"];
  return attempt;
}

absl::StatusOr<Attempt> Entrant::RunCommand(const Problem& problem, const Case& input,
                                            const Allowance& allowance,
                                            const std::atomic<bool>& cancelled) const {
  ScratchFolder scratch;
  Words both = problem.scorer();
  both.insert(both.end(), command_.begin(), command_.end());
  SHUNT_ASSIGN_OR_RETURN(io::TextFields values, PlaceholdersFor(both, input, allowance, scratch));
  ScoreLines said;
  SHUNT_ASSIGN_OR_RETURN(
      Execution run,
      Execute({Fill(command_, values), input.input,
               allowance.seconds.value_or(games::kDefaultSeconds), allowance.memory_mb, "",
               &cancelled, [&said](absl::string_view line) { said.ReadLine(line); }}));
  Attempt attempt = AttemptOf(run);
  io::Measurement& measured = attempt.measured;
  if (run.succeeded()) {
    SHUNT_ASSIGN_OR_RETURN(Judgement judgement,
                           problem.Judge(input, run, said, std::move(values), cancelled));
    measured.value = judgement.value;
    if (!judgement.value) Fail(measured, judgement.cause, judgement.details);
    attempt.features = std::move(judgement.features);
    attempt.scorer_in_doubt = judgement.scorer_in_doubt;
  } else if (!problem.knows_features()) {
    attempt.features = said.features();
  }
  if (const std::string& errors = run.last_errors; !measured.value && !errors.empty()) {
    absl::StrAppend(&measured.details, "; stderr: ",
                    errors.substr(errors.size() - std::min(errors.size(), kDetailBytes)));
  }
  if (run.end == Execution::End::kFlooded) run.output.resize(kDetailBytes);
  attempt.outputs = {std::move(run.output), std::move(run.last_errors)};
  return attempt;
}

}  // namespace shunt::lab

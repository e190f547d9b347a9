#include "tools/lab/entrant.h"

#include <algorithm>
#include <ctime>
#include <filesystem>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/search/status_macros.h"
#include "io/files.h"
#include "io/fingerprint.h"

namespace shunt::lab {
namespace {

constexpr const char* kSelf = "/proc/self/exe";

// Empty unless it is a file of a size that a program or a script might have.
std::string FingerprintOfFile(const std::string& path) {
  constexpr size_t kMaxBytes = size_t{256} << 20;
  if (std::error_code error; !std::filesystem::is_regular_file(path, error)) return "";
  const absl::StatusOr<std::string> bytes = io::ReadBytes(path, kMaxBytes);
  return bytes.ok() ? io::Fingerprint(*bytes) : "";
}

// The program, and the script that an interpreter would be given. Later arguments that name files
// may well be logs.
absl::StatusOr<std::string> BuildOf(const Words& command) {
  SHUNT_ASSIGN_OR_RETURN(const std::string program, FindProgram(command.front()));
  const auto script = std::find_if(command.begin() + 1, command.end(),
                                   [](const std::string& word) { return !word.starts_with('-'); });
  const bool interpreted = script != command.end() && !absl::StrContains(command.front(), "./");
  return io::Fingerprint(FingerprintOfFile(program) +
                         (interpreted ? FingerprintOfFile(*script) : ""));
}

double CpuSeconds(clockid_t clock) {
  timespec used{};
  clock_gettime(clock, &used);
  return static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec);
}

void Fail(io::Measurement& measured, absl::string_view cause, absl::string_view details) {
  measured.moves.reset();
  measured.optimal = false;
  measured.cause = std::string(cause);
  measured.details = std::string(details);
}

void Judge(const games::Case& puzzle, std::string output, io::Measurement& measured) {
  const absl::StatusOr<io::Text> answer = io::Text::Decode("stdout", std::move(output));
  const games::Verdict verdict =
      answer.ok() ? puzzle.Verify(*answer) : games::Verdict{0, answer.status()};
  measured.moves = verdict.moves;
  if (!verdict.fault.ok()) Fail(measured, "wrong answer", verdict.fault.message());
}

}  // namespace

std::string OwnProgram() {
  std::error_code error;
  return std::filesystem::read_symlink(kSelf, error);
}

absl::StatusOr<Entrant> Entrant::Parse(const std::string& spec, const games::Game& game,
                                       const io::TextFields& parameters) {
  Entrant entrant;
  if (!absl::StartsWith(spec, kExecPrefix)) {
    SHUNT_ASSIGN_OR_RETURN(entrant.strategy_, strategies::ParseSpec(spec, game.catalogue()));
    strategies::Settings swept;  // Refuses one parameter under two names.
    for (const auto& [name, value] : parameters) {
      SHUNT_ASSIGN_OR_RETURN(const strategies::Parameter* parameter,
                             FindParameter(entrant.strategy_.strategy->parameters, name));
      SHUNT_RETURN_IF_ERROR(swept.Set(*parameter, name, value));
    }
    entrant.strategy_.settings.Override(std::move(swept));
    static const std::string kOwnBuild = FingerprintOfFile(kSelf);
    entrant.record_ = {parameters.empty() ? spec : entrant.strategy_.ToString(),
                       entrant.strategy_.Identity(), kOwnBuild, parameters};
    return entrant;
  }
  SHUNT_ASSIGN_OR_RETURN(entrant.command_, SplitWords(spec.substr(kExecPrefix.size())));
  if (entrant.command_.empty()) return absl::InvalidArgumentError("exec: needs a command");
  std::vector<std::pair<std::string, std::string>> fillings;
  for (const auto& [name, value] : parameters) {
    fillings.emplace_back("{" + name + "}", value);
    if (absl::StrContains(spec, fillings.back().first)) continue;
    return absl::InvalidArgumentError(
        absl::StrCat("unknown parameter '", name, "': the command has no {", name, "}"));
  }
  for (std::string& word : entrant.command_) absl::StrReplaceAll(fillings, &word);
  SHUNT_ASSIGN_OR_RETURN(std::string build, BuildOf(entrant.command_));
  const std::string identity = absl::StrCat(kExecPrefix, JoinWords(entrant.command_));
  entrant.record_ = {parameters.empty() ? spec : identity, identity, std::move(build), parameters};
  return entrant;
}

absl::StatusOr<io::Measurement> Entrant::Run(const games::Case& puzzle,
                                             const games::RunLimits& limits,
                                             const std::atomic<bool>& cancelled) const {
  absl::StatusOr<io::Measurement> measured =
      command_.empty()
          ? RunStrategy(puzzle, limits, cancelled)
          : RunCommand(puzzle, limits.seconds.value_or(games::kDefaultSeconds), cancelled);
  if (cancelled) return absl::CancelledError("interrupted");
  return measured;
}

io::Measurement Entrant::RunStrategy(const games::Case& puzzle, const games::RunLimits& limits,
                                     const std::atomic<bool>& cancelled) const {
  const double cpu_before = CpuSeconds(CLOCK_THREAD_CPUTIME_ID);
  const search::Clock::time_point start = search::Clock::now();
  search::Budget budget(limits.ForSearch(start, cancelled));
  const games::Solution solution =
      puzzle.Solve(strategy_, {budget, limits.threads, limits.seed}, start);
  io::Measurement measured{.moves = solution.moves,
                           .optimal = solution.status == games::Status::kOptimal,
                           .lower_bound = solution.lower_bound,
                           .seconds = solution.seconds,
                           .cpu_seconds = CpuSeconds(CLOCK_THREAD_CPUTIME_ID) - cpu_before,
                           .work = solution.work};
  if (!solution.moves) {
    Fail(measured, NameOf(solution.status), solution.message);
  } else if (const std::optional<double> limit = limits.EffectiveSeconds();
             limit && solution.seconds > *limit) {
    Fail(measured, "timeout", absl::StrCat("the answer took ", solution.seconds, " s"));
  }
  return measured;
}

absl::StatusOr<io::Measurement> Entrant::RunCommand(const games::Case& puzzle, double seconds,
                                                    const std::atomic<bool>& cancelled) const {
  using End = Execution::End;
  SHUNT_ASSIGN_OR_RETURN(Execution run, Execute(command_, puzzle.Format(), seconds, &cancelled));
  io::Measurement measured{.seconds = run.seconds, .cpu_seconds = run.cpu_seconds};
  if (run.end == End::kTimedOut) {
    Fail(measured, "timeout", absl::StrCat("it was stopped after ", seconds, " s"));
  } else if (run.end == End::kFlooded) {
    Fail(measured, "too much output",
         absl::StrCat("it wrote over ", io::kMaxFileBytes >> 20, " MB"));
  } else if (run.end != End::kExited || run.code != 0) {
    Fail(measured, "crash",
         absl::StrCat(run.end == End::kExited ? "exit code " : "signal ", run.code));
  } else {
    Judge(puzzle, std::move(run.output), measured);
  }
  if (!measured.moves && !run.last_errors.empty())
    absl::StrAppend(&measured.details, "; stderr: ", run.last_errors);
  return measured;
}

}  // namespace shunt::lab

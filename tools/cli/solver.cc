#include "tools/cli/solver.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/status_macros.h"
#include "io/files.h"
#include "tools/cli/console.h"
#include "tools/cli/flags/shared_flags.h"
#include "tools/cli/search_log.h"
#include "tools/cli/signals.h"
#include "tools/games/solve_and_check.h"

namespace shunt::cli {
namespace {

std::string Describe(std::optional<int> moves, int lower_bound) {
  const std::string best =
      moves ? absl::StrCat(*moves, *moves == 1 ? " move" : " moves") : "no answer yet";
  if (moves == lower_bound) return best + ", proved optimal";
  return lower_bound > 0 ? absl::StrCat(best, ", at least ", lower_bound, " needed") : best;
}

games::Solution Failure(absl::string_view message) { return {.message = std::string(message)}; }

absl::StatusOr<io::Text> ReadValidAnswer(const std::string& path, const games::Case& puzzle) {
  SHUNT_ASSIGN_OR_RETURN(io::Text answer, io::ReadText(path, puzzle.AnswerCapacity()));
  const absl::Status fault = puzzle.Verify(answer).fault;
  if (fault.ok()) return answer;
  return absl::InvalidArgumentError(
      absl::StrCat(fault.message(), " (--start needs a valid answer)"));
}

}  // namespace

Solver::Result Solver::Solve(const std::string& path, const std::string& start) const {
  const search::Clock::time_point opened = search::Clock::now();
  static const std::atomic<bool>& interrupted = CatchInterrupts();
  if (interrupted) {
    return {
        {},
        {.status = games::Status::kNotFound, .message = path + ": interrupted before its turn"}};
  }
  absl::StatusOr<games::OpenCase> input = games::ReadCase(path, game);
  if (!input.ok()) return {{}, Failure(input.status().message())};
  if (const std::string warning = input->puzzle->Warning(); !warning.empty()) LogWarning(warning);
  const auto parsed = strategies::ParseSpec(spec, input->game->catalogue());
  if (!parsed.ok()) {
    return {*std::move(input), Failure(absl::StrCat(path, ": ", parsed.status().message()))};
  }
  std::optional<io::Text> given;
  if (!start.empty()) {
    absl::StatusOr<io::Text> answer = ReadValidAnswer(start, *input->puzzle);
    if (!answer.ok()) return {*std::move(input), Failure(answer.status().message())};
    given = *std::move(answer);
  }

  LiveText live;
  std::optional<SearchLog> log;
  const auto show = [&](const search::Progress& progress) {
    if (log) return log->Note(progress);
    static const bool kWatched = OnTerminal();
    if (!kWatched) return;
    live.Show(
        absl::StrFormat("%s: %.1f s, %s (Ctrl-C stops)", path, games::SecondsSince(opened),
                        Describe(progress.value, static_cast<int>(progress.bound.value_or(0)))));
  };
  search::Budget budget(limits.ForSearch(opened, interrupted), show);
  if (is_verbose) {
    log.emplace(path, opened);
    budget.ShowEveryChange();
  }
  games::Solution solution = input->puzzle->Solve(*parsed, {budget, limits.threads, limits.seed},
                                                  opened, given ? &*given : nullptr);
  if (log) log->Finish(solution, budget);
  if (!solution.moves) solution.message = absl::StrCat(path, ": ", solution.message);
  return {*std::move(input), std::move(solution)};
}

void DeclareSolver(Flags& flags, Solver& solver) {
  DeclareGame(flags, "--game", solver.game, "The game (default: recognised from the file).");
  flags.Value("--strategy", "SPEC", solver.spec,
              "A name, or name:key=value,key=value (default auto). 'shunt strategies' lists them.");
  DeclareLimits(flags, solver.limits);
}

Exit ExitFor(games::Status status) {
  if (status == games::Status::kError) return Exit::kBadInput;
  if (status == games::Status::kUnsolvable) return Exit::kUnsolvable;
  return status == games::Status::kNotFound ? Exit::kNotFound : Exit::kDone;
}

void Announce(const std::string& path, const games::Solution& solution) {
  static const bool kWatched = OnTerminal();
  if (solution.status == games::Status::kError) {
    LogError(solution.message);
  } else if (!solution.moves) {
    LogNote(solution.message);
  } else if (kWatched) {
    LogNote(absl::StrCat(path, ": ", Describe(solution.moves, solution.lower_bound)));
  }
}

}  // namespace shunt::cli

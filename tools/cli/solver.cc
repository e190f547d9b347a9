#include "tools/cli/solver.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/status_macros.h"
#include "io/files.h"
#include "tools/cli/console.h"
#include "tools/cli/flags/shared_flags.h"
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

const char* WhyStopped(const games::Solution& solution, const search::Budget& budget) {
  // A search leaves the last of its budget if that is too little for another step.
  constexpr double kNearlyAll = 0.95;
  if (solution.status == games::Status::kOptimal) return "the answer is proved optimal";
  if (solution.status == games::Status::kUnsolvable) return "it is proved that there is no answer";
  if (solution.status == games::Status::kError) return "there was an error";
  if (budget.cancelled()) return "it was interrupted";
  const bool is_spent = budget.FractionSpent() > kNearlyAll;
  if (is_spent && budget.repeatable()) return "the work limit is reached";
  if (is_spent || budget.seconds_left() <= 0) return "the time limit is reached";
  return "the strategy has nothing more to try";
}

// Writes what `solve --verbose` tells of one search. Each line has the path, and the time since the
// file was opened.
struct SearchLog {
  void Write(absl::string_view event) const {
    LogNote(absl::StrFormat("%s: %.4f s: %s", path, games::SecondsSince(opened), event));
  }

  // Logs whatever differs from the progress before: the phase, the answer or the lower bound.
  void Note(const search::Progress& progress) {
    if (*progress.phase != '\0' && phase != progress.phase)
      Write(absl::StrCat("phase: ", phase = progress.phase));
    if (const auto now = static_cast<int>(progress.value.value_or(0));
        progress.value && (!moves || now < *moves)) {
      moves = now;
      Write(absl::StrCat("answer: ", now, now == 1 ? " move" : " moves"));
    }
    if (const auto bound = static_cast<int>(progress.bound.value_or(0)); bound > lower_bound)
      Write(absl::StrCat("lower bound: ", lower_bound = bound));
  }

  std::string path;
  search::Clock::time_point opened;
  std::string phase;
  std::optional<int> moves;
  int lower_bound = 0;
};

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
    log = SearchLog{path, opened};
    budget.ShowEveryChange();
  }
  games::Solution solution = input->puzzle->Solve(*parsed, {budget, limits.threads, limits.seed},
                                                  opened, given ? &*given : nullptr);
  if (log) {
    log->Note({.value = solution.moves, .bound = solution.lower_bound});
    log->Write(absl::StrCat("stopped: ", WhyStopped(solution, budget)));
  }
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

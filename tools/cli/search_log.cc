#include "tools/cli/search_log.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "tools/cli/console.h"
#include "tools/games/solve_and_check.h"

namespace shunt::cli {
namespace {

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

}  // namespace

void SearchLog::Note(const search::Progress& progress) {
  if (*progress.phase != '\0' && phase_ != progress.phase)
    Write(absl::StrCat("phase: ", phase_ = progress.phase));
  if (const auto moves = static_cast<int>(progress.value.value_or(0));
      progress.value && (!moves_ || moves < *moves_)) {
    moves_ = moves;
    Write(absl::StrCat("answer: ", moves, moves == 1 ? " move" : " moves"));
  }
  if (const auto bound = static_cast<int>(progress.bound.value_or(0)); bound > lower_bound_)
    Write(absl::StrCat("lower bound: ", lower_bound_ = bound));
}

void SearchLog::Finish(const games::Solution& solution, const search::Budget& budget) {
  Note({.value = solution.moves, .bound = solution.lower_bound});
  Write(absl::StrCat("stopped: ", WhyStopped(solution, budget)));
}

void SearchLog::Write(absl::string_view event) const {
  LogNote(absl::StrFormat("%s: %.4f s: %s", path_, games::SecondsSince(opened_), event));
}

}  // namespace shunt::cli

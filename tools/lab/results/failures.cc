#include "tools/lab/results/failures.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "io/crash_message.h"
#include "io/encoding.h"

namespace shunt::lab {
namespace {

constexpr size_t kMostBytes = 400;

// The line of its stderr that tells why it failed. A program that was killed had no last word, so
// whatever it last printed is no part of the cause.
std::string ErrorOf(const io::Measurement& run) {
  std::string error = io::RuntimeErrorIn(run.failure->errors);
  const bool was_killed =
      run.cause == io::Cause::kTimeout || run.cause == io::Cause::kTooMuchOutput ||
      run.cause == io::Cause::kTooMuchMemory || run.failure->details.starts_with("signal");
  if (error.empty() && !was_killed) error = io::LastRemarkIn(run.failure->errors);
  return absl::StrContains(run.failure->details, error) ? "" : error.substr(0, kMostBytes);
}

// Failures of one kind differ in their cases and numbers, but not in an exit code.
std::string KindOf(const io::Measurement& run, const std::string& case_name) {
  // The judge quotes the answer, which differs from run to run.
  if (run.cause == io::Cause::kWrongAnswer)
    return NameOf(run.cause) +
           io::WithoutNumbers(run.failure->details.substr(0, run.failure->details.find('\'')));
  return absl::StrCat(NameOf(run.cause),
                      run.cause == io::Cause::kCrash ? run.failure->details
                                                     : io::WithoutNumbers(run.failure->details),
                      io::WithoutNumbers(absl::StrReplaceAll(ErrorOf(run), {{case_name, ""}})));
}

}  // namespace

std::vector<FailureKind> FailureKindsOf(const Scoreboard& board, const Standing& standing) {
  std::vector<FailureKind> kinds;
  std::map<std::string, size_t> places;
  for (const int puzzle : board.cases()) {
    for (const io::Measurement* run : board.RunsOf(standing.solver, puzzle)) {
      if (run->value) continue;
      const auto [place, is_new] =
          places.try_emplace(KindOf(*run, board.results().cases()[puzzle].name), kinds.size());
      if (is_new) {
        const std::string error = ErrorOf(*run);
        kinds.push_back({0, puzzle, run,
                         io::ValidUtf8(absl::StrCat(run->failure->details.substr(0, kMostBytes),
                                                    error.empty() ? "" : "; stderr: ", error))});
      }
      ++kinds[place->second].runs;
    }
  }
  std::ranges::stable_sort(kinds, std::greater(), &FailureKind::runs);
  return kinds;
}

}  // namespace shunt::lab

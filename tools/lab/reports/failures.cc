// Groups failed runs by where and how they failed.

#include <algorithm>
#include <functional>
#include <map>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "io/crash_message.h"
#include "io/encoding.h"
#include "tools/lab/reports/report.h"

namespace shunt::lab {
namespace {

constexpr size_t kMostBytes = 400;
constexpr size_t kMostKinds = 20;  // For each solver.

// Quotes the line of stderr that tells why the run failed. A program that was killed had no last
// word, so whatever it last printed is no part of the cause.
std::string ErrorOf(const io::Measurement& run) {
  std::string error = io::RuntimeErrorIn(run.failure->errors);
  const bool was_killed =
      run.cause == io::Cause::kTimeout || run.cause == io::Cause::kTooMuchOutput ||
      run.cause == io::Cause::kTooMuchMemory || run.failure->details.starts_with("signal");
  if (error.empty() && !was_killed) error = io::LastRemarkIn(run.failure->errors);
  if (absl::StrContains(run.failure->details, error)) return "";
  const std::string place = io::PlaceOfCrashIn(run.failure->errors);
  return absl::StrCat("; stderr: ", error.substr(0, kMostBytes),
                      absl::StrContains(error, place) ? "" : ", at " + place);
}

// Crashes are of one kind if they happened in one place. If the runtime names no place, its message
// decides. Any other line may be a mere report of progress, and decides nothing.
std::string KindOf(const io::Measurement& run, const std::string& case_name) {
  const auto& [details, errors] = *run.failure;
  // The judge quotes the answer, which differs from run to run.
  if (run.cause == io::Cause::kWrongAnswer)
    return NameOf(run.cause) + io::WithoutParticulars(details.substr(0, details.find('\'')));
  const std::string place = io::PlaceOfCrashIn(errors);
  const std::string message = absl::StrReplaceAll(io::RuntimeErrorIn(errors), {{case_name, ""}});
  return absl::StrCat(NameOf(run.cause),
                      run.cause == io::Cause::kCrash ? details : io::WithoutParticulars(details),
                      place.empty() ? io::WithoutParticulars(message) : place);
}

// One solver's runs that failed in the same way, and the first of them.
struct FailureKind {
  int runs;
  int puzzle;
  const io::Measurement* first;
};

// The commonest kind comes first.
std::vector<FailureKind> KindsOf(const Scoreboard& board, int solver) {
  std::vector<FailureKind> kinds;
  std::map<std::string, size_t> places;
  for (const int puzzle : board.cases()) {
    for (const io::Measurement* run : board.RunsOf(solver, puzzle)) {
      if (!run->failed()) continue;
      const auto [place, is_new] =
          places.try_emplace(KindOf(*run, board.results().cases()[puzzle].name), kinds.size());
      if (is_new) kinds.push_back({0, puzzle, run});
      ++kinds[place->second].runs;
    }
  }
  std::ranges::stable_sort(kinds, std::greater(), &FailureKind::runs);
  return kinds;
}

}  // namespace

ReportTable FailureTable(const Scoreboard& board, std::span<const Standing> standings,
                         bool with_errors) {
  ReportTable table{{"Failures"}};
  size_t unlisted = 0;
  for (const Standing& standing : standings) {
    if (standing.failures == 0) continue;
    const std::vector<FailureKind> kinds = KindsOf(board, standing.solver);
    // Each solver has its share of the rows.
    const size_t listed = std::min({kinds.size(), kMostKinds, 3 * kMostKinds - table.rows.size()});
    unlisted += kinds.size() - listed;
    for (const auto& [runs, puzzle, first] : std::span(kinds).first(listed)) {
      const auto& [details, errors] = *first->failure;
      const std::string gist = io::ValidUtf8(details.substr(0, kMostBytes) + ErrorOf(*first));
      table.Add({{"", standing.label, "strategy"},
                 {"cause", NameOf(first->cause), "cause"},
                 {"runs", runs, "runs"},
                 {"case", board.results().cases()[puzzle].name, "first case"},
                 {"details", {gist, gist}, "details"},
                 {"stderr", {errors, errors}, HeadingIf(with_errors, "end of stderr")}});
      table.LinkTo(3, standing.solver, puzzle, first);
    }
  }
  table.note = MoreNote(unlisted, "kinds, which 'shunt report --format runs-csv' lists");
  return table;
}

}  // namespace shunt::lab

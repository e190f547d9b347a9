#include "tools/lab/results/failures.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "io/encoding.h"

namespace shunt::lab {
namespace {

std::pair<absl::string_view, absl::string_view> StoryAndErrors(const io::Measurement& run) {
  return absl::StrSplit(run.details, absl::MaxSplits("; stderr: ", 1));
}

// The cause of a failure as its first words and the last line of its stderr tell it.
std::string GistOf(const io::Measurement& run) {
  constexpr size_t kMostBytes = 200;
  const auto parts = StoryAndErrors(run);
  std::string gist(parts.first.substr(0, kMostBytes));
  std::vector<absl::string_view> lines =
      absl::StrSplit(parts.second, absl::ByAnyChar("\r\n"), absl::SkipWhitespace());
  // Java ends with its stack, and a tester with its score.
  std::erase_if(lines, [](absl::string_view line) {
    return absl::ascii_isspace(line.front()) || absl::StartsWith(line, "[DATA]") ||
           absl::StartsWith(line, "Score =");
  });
  if (lines.empty() && !parts.second.empty())
    lines.push_back(absl::StripAsciiWhitespace(parts.second));
  if (!lines.empty() && !absl::StrContains(gist, lines.back()))
    absl::StrAppend(&gist, "; stderr: ", lines.back().substr(0, kMostBytes));
  return io::ValidUtf8(gist);
}

// Failures of one kind differ in their numbers, such as a line's or an address, but not in an exit
// code.
std::string KindOf(const io::Measurement& run) {
  std::string gist = GistOf(run);
  // The judge quotes the case, which differs from run to run.
  if (run.cause == "wrong answer") gist.resize(std::min(gist.find('\''), gist.size()));
  const size_t kept = run.cause == "crash" ? std::min(gist.find(';'), gist.size()) : 0;
  gist.erase(
      std::remove_if(gist.begin() + static_cast<ptrdiff_t>(kept), gist.end(), absl::ascii_isdigit),
      gist.end());
  return run.cause + gist;
}

}  // namespace

std::vector<FailureKind> FailureKindsOf(const Scoreboard& board, const Standing& standing) {
  std::vector<FailureKind> kinds;
  std::map<std::string, size_t> places;
  for (const int puzzle : board.cases()) {
    for (const io::Measurement* run : board.RunsOf(standing.solver, puzzle)) {
      if (run->value) continue;
      const auto [place, is_new] = places.try_emplace(KindOf(*run), kinds.size());
      if (is_new)
        kinds.push_back(
            {0, puzzle, run->cause, GistOf(*run), io::ValidUtf8(StoryAndErrors(*run).second)});
      ++kinds[place->second].runs;
    }
  }
  std::ranges::stable_sort(kinds, std::greater(), &FailureKind::runs);
  return kinds;
}

}  // namespace shunt::lab

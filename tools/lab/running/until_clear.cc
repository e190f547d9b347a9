#include "tools/lab/running/until_clear.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/stored/fingerprint.h"
#include "tools/lab/results/scoreboard.h"

namespace shunt::lab {

absl::Status RunUntilClear(Runner& runner, Selection& selection) {
  // Fewer would too often miss a solver's rare failures.
  constexpr size_t kLeastCases = 30;
  constexpr size_t kLeastBlock = 4;
  // The order is by a hash of the name, so that adding cases leaves the others in their order.
  std::vector<std::pair<std::string, int>> shuffled;
  for (const int puzzle : std::exchange(selection.cases, {})) {
    const std::string& name = runner.results().cases()[puzzle].name;
    shuffled.emplace_back(io::Fingerprint(absl::StrCat(runner.request().limits.seed, " ", name)),
                          puzzle);
  }
  std::ranges::sort(shuffled);
  for (const int solver : selection.solvers)
    runner.results().MarkStoppedEarly(solver, shuffled.size() > kLeastCases);

  Selection block{selection.solvers};
  while (block.solvers.size() > 1 && selection.cases.size() < shuffled.size()) {
    // Blocks grow, so that looking stays a small part of the work.
    const size_t done = selection.cases.size();
    const size_t size = std::max({done == 0 ? kLeastCases : kLeastBlock, done / 8,
                                  runner.parallel() / block.solvers.size()});
    for (size_t place = done; place < std::min(done + size, shuffled.size()); ++place)
      selection.cases.push_back(shuffled[place].second);
    SHUNT_RETURN_IF_ERROR(runner.ConfirmCases(std::span(selection.cases).subspan(done)));
    // One that has stopped starts again if a new leader has not clearly beaten it, and catches up.
    block.cases = selection.cases;
    SHUNT_RETURN_IF_ERROR(runner.Ensure(block));
    const Scoreboard board(runner.results(), selection);
    block.solvers.clear();
    for (const Standing& standing : board.standings()) {
      const std::optional<Comparison>& comparison = board.ComparisonOf(standing);
      if (!comparison || comparison->score.sign == 0) block.solvers.push_back(standing.solver);
    }
  }
  return absl::OkStatus();
}

}  // namespace shunt::lab

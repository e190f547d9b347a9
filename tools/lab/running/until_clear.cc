#include "tools/lab/running/until_clear.h"

#include <algorithm>
#include <span>
#include <utility>

#include "engine/search/status_macros.h"
#include "tools/lab/results/scoreboard.h"

namespace shunt::lab {

absl::Status RunUntilClear(Experiment& experiment, Selection& selection) {
  constexpr size_t kLeastBlock = 4;
  selection.sequential = true;
  const std::vector<int> all = std::exchange(selection.cases, {});
  Selection block{selection.solvers};
  while (block.solvers.size() > 1 && selection.cases.size() < all.size()) {
    // Blocks grow, so that looking stays a small part of the work.
    const size_t done = selection.cases.size();
    const size_t size =
        std::max({kLeastBlock, done / 8, experiment.parallel() / block.solvers.size()});
    const std::span cases = std::span(all).subspan(done, std::min(size, all.size() - done));
    block.cases.assign(cases.begin(), cases.end());
    selection.cases.insert(selection.cases.end(), cases.begin(), cases.end());
    SHUNT_RETURN_IF_ERROR(experiment.Ensure(block));
    const Scoreboard board(experiment.results(), selection);
    // One that has stopped starts again if a new leader has not clearly beaten it.
    block.solvers.clear();
    for (const Standing& standing : board.standings()) {
      const std::optional<Duel>& duel = board.DuelOf(standing);
      if (!duel || duel->score.sign == 0) block.solvers.push_back(standing.solver);
    }
  }
  return absl::OkStatus();
}

}  // namespace shunt::lab

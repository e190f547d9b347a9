#include "tools/lab/results/history.h"

#include "tools/lab/results/names.h"

namespace shunt::lab {

History::History(const Results& results, const Selection& selection)
    : board_(results, selection),
      versions_(selection.solvers),
      labels_(LabelsOf(results, selection.solvers, /*always_numbered=*/true)) {
  std::erase_if(versions_, [this](int version) { return board_.StandingOf(version) == nullptr; });
}

std::optional<History::Step> History::AgainstPrevious(int version) const {
  if (Before(version).empty()) return std::nullopt;
  return Step{Before(version).back(), Comparison::Of(board_.results(), board_.selection(), version,
                                                     Before(version).back())};
}

std::optional<History::Step> History::AgainstBest(int version) const {
  const std::optional<int> best = BestVersionOf(board_.results(), Before(version));
  if (!best) return std::nullopt;
  // Any of the earlier versions might have been the best by luck.
  const double risk = kRisk / static_cast<double>(Before(version).size());
  return Step{*best, Comparison::Of(board_.results(), board_.selection(), version, *best, risk)};
}

std::vector<History> HistoriesOf(const Results& results, const Selection& selection) {
  std::vector<History> histories;
  for (const int solver : selection.solvers) {
    Selection versions{.solvers = results.VersionsLike(solver), .admits = selection.admits};
    if (versions.solvers.empty() || versions.solvers.back() != solver) continue;
    versions.cases = selection.cases;
    if (histories.emplace_back(results, versions).versions().empty()) histories.pop_back();
  }
  return histories;
}

}  // namespace shunt::lab

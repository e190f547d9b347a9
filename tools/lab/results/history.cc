#include "tools/lab/results/history.h"

#include <algorithm>

#include "tools/lab/results/names.h"

namespace shunt::lab {

History::History(const Results& results, const Selection& selection)
    : board_(results, selection),
      selected_(results, selection),
      overall_(results, {.cases = results.CurrentCases()}),
      all_versions_(selection.solvers),
      versions_(selection.solvers),
      labels_(LabelsOf(results, selection.solvers, /*always_numbered=*/true)) {
  std::erase_if(versions_, [this](int version) { return board_.StandingOf(version) == nullptr; });
}

std::span<const int> History::Before(int version) const {
  return {all_versions_.begin(), std::ranges::find(all_versions_, version)};
}

const std::string& History::LabelOf(int version) const { return labels_[Before(version).size()]; }

std::optional<History::Step> History::AgainstPrevious(int version) const {
  if (Before(version).empty()) return std::nullopt;
  return Step{Before(version).back(), selected_.Compare(version, Before(version).back())};
}

std::optional<History::Step> History::AgainstBest(int version) const {
  const std::optional<int> best = overall_.BestOf(Before(version));
  if (!best) return std::nullopt;
  // Any of the earlier versions might have been the best by luck.
  const double risk = kRisk / static_cast<double>(Before(version).size());
  return Step{*best, selected_.Compare(version, *best, risk)};
}

std::vector<History::Move> History::LargestMoves(int version, size_t each_way) const {
  std::vector<Move> moves;
  if (Before(version).empty()) return moves;
  const int previous = Before(version).back();
  for (const int puzzle : board_.cases()) {
    const std::optional<double> now = board_.ScoreOf(version, puzzle);
    const std::optional<double> before = board_.ScoreOf(previous, puzzle);
    if (now && before && now != before) moves.push_back({puzzle, *now - *before});
  }
  std::ranges::stable_sort(moves, {}, &Move::change);
  const auto first_rise = std::ranges::upper_bound(moves, 0.0, {}, &Move::change);
  const auto most = static_cast<ptrdiff_t>(each_way);
  moves.erase(moves.begin() + std::min(most, first_rise - moves.begin()),
              moves.end() - std::min(most, moves.end() - first_rise));
  return moves;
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

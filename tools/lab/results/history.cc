#include "tools/lab/results/history.h"

#include <algorithm>

#include "tools/lab/results/names.h"

namespace shunt::lab {

History::History(const Results& results, const Selection& selection)
    : board_(results, selection), versions_(selection.solvers) {
  std::erase_if(versions_, [this](int version) { return board_.StandingOf(version) == nullptr; });
  labels_ = LabelsOf(results, versions_, /*always_numbered=*/true);
}

ptrdiff_t History::PlaceOf(int version) const {
  return std::ranges::find(versions_, version) - versions_.begin();
}

const std::string& History::LabelOf(int version) const { return labels_[PlaceOf(version)]; }

std::optional<History::Step> History::AgainstPrevious(int version) const {
  if (version == versions_.front()) return std::nullopt;
  const int previous = versions_[PlaceOf(version) - 1];
  return Step{previous, board_.Compare(version, previous, kRisk)};
}

std::optional<History::Step> History::AgainstBest(int version) const {
  const ptrdiff_t earlier = PlaceOf(version);
  for (const Standing& standing : board_.standings()) {
    // Any of the earlier versions might have been the best by luck.
    if (PlaceOf(standing.solver) < earlier)
      return Step{standing.solver,
                  board_.Compare(version, standing.solver, kRisk / static_cast<double>(earlier))};
  }
  return std::nullopt;
}

std::vector<History::Move> History::LargestMoves(int version, size_t each_way) const {
  std::vector<Move> moves;
  if (version == versions_.front()) return moves;
  for (const int puzzle : board_.cases()) {
    const std::optional<double> now = board_.ScoreOf(version, puzzle);
    const std::optional<double> before = board_.ScoreOf(versions_[PlaceOf(version) - 1], puzzle);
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
  std::vector<int> left = selection.solvers;
  std::erase_if(left, [&](int solver) { return !results.solvers()[solver].is_version(); });
  std::vector<History> histories;
  // From the newest, since a version of format 2 does not know its judge and goes with any.
  while (!left.empty()) {
    const Results::Solver& newest = results.solvers()[left.back()];
    Selection versions{results.VersionsLike(left.back()), selection.cases};
    std::erase_if(versions.solvers, [&](int solver) {
      return !results.solvers()[solver].IsJudgedBy(newest.about.judge) ||
             std::erase(left, solver) == 0;
    });
    if (histories.emplace_back(results, versions).versions().empty()) histories.pop_back();
  }
  return {std::make_move_iterator(histories.rbegin()), std::make_move_iterator(histories.rend())};
}

}  // namespace shunt::lab

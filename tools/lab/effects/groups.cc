#include "tools/lab/effects/groups.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "tools/lab/results/features.h"

namespace shunt::lab {
namespace {

using ScoresByBin = std::vector<std::vector<double>>;

Grouping::Row RowOf(const std::string& label, const ScoresByBin& bins) {
  Grouping::Row row{label};
  for (const std::vector<double>& scores : bins)
    row.scores.push_back(scores.empty() ? std::nullopt : std::optional(Mean(scores)));
  return row;
}

void AddScores(const Scoreboard& board, int solver, std::span<const int> cases,
               std::vector<double>& scores) {
  for (const int puzzle : cases) {
    if (const std::optional<double> score = board.ScoreOf(solver, puzzle)) scores.push_back(*score);
  }
}

}  // namespace

Grouping GroupByFeature(const Scoreboard& board, std::span<const Standing> standings,
                        const std::string& feature) {
  // Each run is filed under its own value. A run that failed may never have told one.
  const auto visit_runs = [&](int solver, int puzzle, auto visit) {
    for (const io::Measurement* run : board.RunsOf(solver, puzzle)) {
      if (const auto value = FeatureOf(board.results().cases()[puzzle], *run, feature))
        visit(*value, board.ScoreOf(*run, puzzle));
    }
  };
  std::vector<std::pair<int, double>> told;  // Each case, with each value that it has.
  for (const int puzzle : board.cases()) {
    std::set<double> own;
    for (const Standing& standing : board.standings())
      visit_runs(standing.solver, puzzle,
                 [&](double value, double /*score*/) { own.insert(value); });
    for (const double value : own) told.emplace_back(puzzle, value);
  }
  std::vector<double> values(told.size());
  std::ranges::transform(told, values.begin(), &std::pair<int, double>::second);
  const std::vector<Bin> bins = BinsFor(std::move(values));
  const auto bin_of = [&](double value) {
    return std::ranges::lower_bound(bins, value, {}, &Bin::high) - bins.begin();
  };
  std::vector<std::set<int>> members(bins.size());
  for (const auto& [puzzle, value] : told) members[bin_of(value)].insert(puzzle);
  Grouping grouping{feature};
  for (size_t bin = 0; bin < bins.size(); ++bin)
    grouping.bins.push_back(absl::StrCat(bins[bin].label, " (", members[bin].size(), ")"));
  for (const Standing& standing : standings) {
    ScoresByBin scores(bins.size());
    for (const int puzzle : board.cases()) {
      std::map<ptrdiff_t, std::vector<double>> repeats;  // By bin.
      visit_runs(standing.solver, puzzle,
                 [&](double value, double score) { repeats[bin_of(value)].push_back(score); });
      for (const auto& [bin, own] : repeats) scores[bin].push_back(Mean(own));
    }
    grouping.rows.push_back(RowOf(standing.label, scores));
  }
  return grouping;
}

Grouping GroupByParameter(const Scoreboard& board, const Levels& parameter) {
  ScoresByBin all(parameter.levels.size());
  std::map<std::string, ScoresByBin> by_others;
  for (const auto& [solver, level] : parameter.of_solver) {
    io::TextFields others = board.results().solvers()[solver].parameters;
    others.erase(parameter.swept.name);
    ScoresByBin& own =
        by_others.try_emplace(absl::StrJoin(others, ",", absl::PairFormatter("=")), all.size())
            .first->second;
    for (ScoresByBin* scores : {&all, &own})
      AddScores(board, solver, board.cases(), (*scores)[level]);
  }
  Grouping grouping{parameter.swept.name, true, {}, {RowOf("all", all)}};
  for (const Levels::Level& level : parameter.levels) grouping.bins.push_back(level.label);
  for (const auto& [others, scores] : by_others) {
    if (!others.empty() && std::ranges::none_of(scores, &std::vector<double>::empty))
      grouping.rows.push_back(RowOf(others, scores));
  }
  return grouping;
}

}  // namespace shunt::lab

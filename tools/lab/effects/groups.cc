#include "tools/lab/effects/groups.h"

#include <algorithm>
#include <map>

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
  // A case whose every run failed may never have told its features.
  std::vector<int> cases;
  std::vector<double> values;
  for (const int puzzle : board.cases()) {
    if (const std::optional<double> value = FeatureOf(board.results().cases()[puzzle], feature)) {
      cases.push_back(puzzle);
      values.push_back(*value);
    }
  }
  const std::vector<Bin> bins = BinsFor(values);
  std::vector<std::vector<int>> members(bins.size());
  for (size_t index = 0; index < values.size(); ++index)
    members[std::ranges::lower_bound(bins, values[index], {}, &Bin::high) - bins.begin()].push_back(
        cases[index]);
  Grouping grouping{feature};
  for (size_t bin = 0; bin < bins.size(); ++bin)
    grouping.bins.push_back(absl::StrCat(bins[bin].label, " (", members[bin].size(), ")"));
  for (const Standing& standing : standings) {
    ScoresByBin scores(bins.size());
    for (size_t bin = 0; bin < bins.size(); ++bin)
      AddScores(board, standing.solver, members[bin], scores[bin]);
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

#include "tools/lab/reports/summary.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/search/status_macros.h"
#include "tools/lab/reports/sweep_tables.h"
#include "tools/lab/reports/tables.h"
#include "tools/lab/results/features.h"

namespace shunt::lab {

absl::StatusOr<Summary> Summary::Of(const Results& results, Question question) {
  const Vocabulary vocabulary = Vocabulary::Of(results, question.selection);
  SHUNT_RETURN_IF_ERROR(KeepWhere(results, vocabulary, question.where, question.selection));
  Summary summary{Scoreboard(results, std::move(question.selection), question.known)};
  const Scoreboard& board = summary.board;
  summary.filter = absl::StrJoin(question.where, ", ");
  if (question.sweep != nullptr) summary.sweep.emplace(*question.sweep, results);
  summary.parameters = LevelsOf(board, question.sweep != nullptr ? std::span(question.sweep->swept)
                                                                 : std::span<const Sweeping>());
  summary.effects = EffectsOf(board, summary.parameters);
  for (const std::string& name : question.group_by) {
    if (board.cases().empty()) break;
    SHUNT_RETURN_IF_ERROR(vocabulary.Check(name));
    const auto parameter = std::ranges::find(
        summary.parameters, name, [](const Levels& levels) { return levels.sweeping.name; });
    summary.groups.emplace_back(
        name, vocabulary.IsParameter(name) && parameter != summary.parameters.end()
                  ? GroupTable(board, *parameter)
                  : GroupTable(board, name));
  }
  for (const Standing& standing : board.standings())
    summary.failures[standing.solver] = FailureKindsOf(board, standing);
  return summary;
}

std::string Summary::VerdictOf(const Standing& standing) const {
  return sweep && sweep->verdicts.contains(standing.solver) ? sweep->verdicts.at(standing.solver)
                                                            : board.VerdictOf(standing);
}

std::span<const Standing> Summary::Examined() const {
  return Leaders(board).first(std::min<size_t>(Leaders(board).size(), sweep ? 1 : kLeaders));
}

}  // namespace shunt::lab

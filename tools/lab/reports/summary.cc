#include "tools/lab/reports/summary.h"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/status_macros.h"
#include "tools/lab/results/names.h"

namespace shunt::lab {
namespace {

absl::StatusOr<io::BestKnown> RecordsFor(const Archive& archive, const std::string& path) {
  if (path.empty()) return io::BestKnown();
  SHUNT_ASSIGN_OR_RETURN(io::BestKnownTable table,
                         io::ReadBestKnown(path, archive.problem.objective));
  if (!table.LooksJudgedBy(archive.problem.scorer, archive.judge)) return table.Refusal(path);
  return std::move(table.records);
}

}  // namespace

absl::StatusOr<Question> Question::Of(const Archive& archive, const std::string& folder, View view,
                                      bool of_every_run, const io::Warn& warn) {
  const io::StoredConclusion& conclusion = archive.conclusion;
  Question question{.selection = archive.all,
                    .last_sweep = archive.sweep ? &*archive.sweep : nullptr};
  std::vector<int>& solvers = question.selection.solvers;
  const auto has_other_judge = [&](int solver) {
    return archive.results.solvers()[solver].has_other_judge;
  };
  std::ranges::copy_if(solvers, std::back_inserter(question.unranked), has_other_judge);
  if (std::erase_if(solvers, has_other_judge) > 0 && !of_every_run)
    warn("the versions that an earlier scorer judged are left out; 'shunt history' lists them");
  if (!of_every_run) solvers = archive.Shortlist(solvers);
  if (!view.baseline.empty()) {
    SHUNT_ASSIGN_OR_RETURN(const int baseline,
                           FindSolver(archive.results, view.baseline, archive.all.solvers));
    if (has_other_judge(baseline)) return OtherJudgeError(view.baseline);
    if (std::ranges::count(solvers, baseline) == 0) solvers.push_back(baseline);
    question.selection.baseline = baseline;
  } else if (archive.sweep && conclusion.sweep_is_last && !of_every_run) {
    question.selection = archive.sweep->search;
    if (archive.sweep->measure == archive.results.measure()) {
      question.sweep = question.last_sweep;
    } else {
      question.selection.winner.reset();
      warn("the sweep chose its winner by another measure, so its conclusion is left out");
    }
  }
  if (view.group_by.empty()) {
    const Vocabulary vocabulary = Vocabulary::Of(archive.results, question.selection);
    view.group_by = conclusion.group_by;
    std::erase_if(view.group_by,
                  [&](const std::string& name) { return !vocabulary.Check(name).ok(); });
  }
  const bool is_remembered = view.best_known.empty() && !conclusion.best_known.empty();
  if (is_remembered) view.best_known = std::filesystem::path(folder) / conclusion.best_known;
  absl::StatusOr<io::BestKnown> known = RecordsFor(archive, view.best_known);
  if (!known.ok() && !is_remembered) return known.status();
  if (!known.ok())
    warn(absl::StrCat(known.status().message(),
                      "; the scores are without the last experiment's best-known table"));
  question.known = std::move(known).value_or(io::BestKnown());
  question.view = std::move(view);
  return question;
}

absl::StatusOr<Summary> Summary::Of(const Results& results, Question question) {
  const Vocabulary vocabulary = Vocabulary::Of(results, question.selection);
  SHUNT_RETURN_IF_ERROR(KeepWhere(results, vocabulary, question.view.where, question.selection));
  Summary summary{Scoreboard(results, std::move(question.selection), question.known)};
  const Scoreboard& board = summary.board;
  summary.vocabulary = Vocabulary::Of(results, board.selection());
  if (!question.view.where.empty())
    summary.filter =
        "The tables are only of the runs where " + absl::StrJoin(question.view.where, ", ") + ".";
  const Findings* sweep = question.last_sweep;
  summary.parameters = LevelsOf(
      board, sweep != nullptr ? std::span(sweep->swept) : std::span<const io::SweptParameter>());
  if (question.sweep != nullptr) summary.sweep.emplace(*question.sweep, results);
  if (sweep != question.sweep) {
    Selection search = sweep->search;
    if (sweep->measure != results.measure()) search.winner.reset();
    const Scoreboard swept(results, std::move(search), question.known);
    summary.effects = EffectsOf(swept, LevelsOf(swept, sweep->swept));
  } else {
    summary.effects = EffectsOf(board, summary.parameters);
  }
  summary.unranked = std::move(question.unranked);
  summary.histories =
      HistoriesOf(results, {.solvers = results.CurrentSolvers(),
                            .cases = results.CurrentCases(),
                            .admits = summary.sweep ? nullptr : board.selection().admits});
  for (const std::string& name : question.view.group_by) {
    if (board.cases().empty()) break;
    SHUNT_RETURN_IF_ERROR(vocabulary.Check(name));
    const auto parameter = std::ranges::find(
        summary.parameters, name, [](const Levels& levels) { return levels.swept.name; });
    summary.groups.push_back(vocabulary.IsParameter(name) && parameter != summary.parameters.end()
                                 ? GroupByParameter(board, *parameter)
                                 : GroupByFeature(board, summary.Leaders(), name));
  }
  return summary;
}

std::string Summary::VerdictOf(const Standing& standing) const {
  if (sweep && sweep->verdicts.contains(standing.solver))
    return sweep->verdicts.at(standing.solver);
  if (!standing.has_succeeded()) return "every run failed";
  // With no other solver on the board, "leader" would say nothing.
  if (const History* history = HistoryOf(standing.solver);
      history != nullptr && board.standings().size() == 1) {
    if (const std::optional<History::Step> step = history->AgainstPrevious(standing.solver))
      return absl::StrCat("against ", history->LabelOf(step->earlier), ": ",
                          step->comparison.Verdict());
  }
  if (const std::optional<Comparison>& comparison = board.ComparisonOf(standing))
    return comparison->Verdict();
  return board.selection().baseline ? "baseline" : "leader";
}

const History* Summary::HistoryOf(int solver) const {
  const auto found = std::ranges::find_if(histories, [&](const History& history) {
    return history.board().StandingOf(solver) != nullptr;
  });
  return found == histories.end() ? nullptr : &*found;
}

std::optional<int> Summary::LatestIn(const History& history) const {
  for (size_t place = history.versions().size(); place-- > 1;) {
    if (sweep || board.StandingOf(history.versions()[place]) != nullptr)
      return history.versions()[place];
  }
  return std::nullopt;
}

}  // namespace shunt::lab

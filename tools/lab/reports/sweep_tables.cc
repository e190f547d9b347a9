#include "tools/lab/reports/sweep_tables.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "tools/lab/reports/tables.h"

namespace shunt::lab {
namespace {

io::Cell ChangeCell(Measure measure, std::optional<double> change) {
  if (!change) return "";
  return {measure == Measure::kScore ? absl::StrFormat("%+.4f", *change)
                                     : absl::StrFormat("%+.1f%%", 100 * *change),
          change};
}

}  // namespace

io::Table ShortlistTable(const Summary& summary, size_t most) {
  const Scoreboard& board = summary.board;
  const Findings findings = summary.sweep ? summary.sweep->findings : Findings();
  io::Table table{absl::StrCat("Search (", findings.method, "): ", board.standings().size(),
                               " configurations, ", findings.runs, " runs in all"),
                  {"strategy", "runs", "score", "failed", "median", "verdict"}};
  for (const int solver : board.selection().solvers) {
    const auto row = std::ranges::find(board.standings(), solver, &Standing::solver);
    if (row == board.standings().end()) continue;
    if (table.rows.size() >= most && std::ranges::count(findings.check.solvers, solver) == 0)
      continue;
    table.rows.push_back({row->label, row->runs, NumberCell(row->score), row->failures,
                          SecondsCell(row->median_seconds), summary.VerdictOf(*row)});
  }
  std::vector<std::string> notes;
  if (table.rows.size() < board.standings().size())
    notes.push_back(MoreNote(board.standings().size() - table.rows.size(), "configurations"));
  if (std::ranges::any_of(board.standings(), [&](const Standing& row) {
        return std::cmp_less(row.cases, board.cases().size());
      }))
    notes.emplace_back("Each score is over its own cases. The order allows for that.");
  if (!board.objective().verified)
    notes.emplace_back("The values are unverified: the solver reported its own.");
  table.note = absl::StrJoin(notes, "\n");
  return table;
}

io::Table GroupTable(const Scoreboard& board, const Levels& parameter) {
  using Row = std::vector<std::vector<double>>;  // The scores at each level.
  Row all(parameter.levels.size());
  std::map<std::string, Row> by_others;
  for (const auto& [solver, level] : parameter.of_solver) {
    io::TextFields others = board.results().solvers()[solver].parameters;
    others.erase(parameter.sweeping.name);
    Row& row =
        by_others.try_emplace(absl::StrJoin(others, ",", absl::PairFormatter("=")), all.size())
            .first->second;
    for (const int puzzle : board.cases()) {
      if (const std::optional<double> score = board.ScoreOf(solver, puzzle)) {
        row[level].push_back(*score);
        all[level].push_back(*score);
      }
    }
  }
  io::Table table{"Score by " + parameter.sweeping.name, {"settings"}};
  for (const Levels::Level& level : parameter.levels) table.columns.push_back(level.label);
  const auto add = [&](const std::string& label, const Row& row) {
    table.rows.push_back({label});
    for (const std::vector<double>& scores : row)
      table.rows.back().push_back(scores.empty() ? "" : NumberCell(Mean(scores)));
  };
  add("all", all);
  for (const auto& [others, row] : by_others) {
    if (!others.empty() && std::ranges::none_of(row, &std::vector<double>::empty)) add(others, row);
  }
  return table;
}

std::string MeasureName(const Summary& summary) {
  if (summary.effects.measure == Measure::kValue) return summary.board.objective().noun();
  if (summary.effects.measure == Measure::kScore) return "score";
  return summary.effects.measure == Measure::kTime ? "time" : "work";
}

io::Table EffectTable(const Summary& summary) {
  const Measure measure = summary.effects.measure;
  io::Table table{
      "What each parameter changes",
      {"parameter", "set to", "cases", "change in " + MeasureName(summary), "95% interval", ""}};
  table.note =
      "Each change is from the level that the best setting has, paired by case, and averaged over "
      "the other parameters.";
  for (const auto& [levels, effects, best] : summary.effects.parameters) {
    for (int level = 0; level < std::ssize(effects); ++level) {
      const Effect& effect = effects[level];
      std::vector<std::string> marks;
      if (level == best) marks.emplace_back("best");
      if (level == levels.of_defaults) marks.emplace_back("default");
      table.rows.push_back(
          {levels.sweeping.name, levels.levels[level].label, effect.cases,
           ChangeCell(measure, effect.change),
           effect.low ? io::Cell(absl::StrCat(ChangeCell(measure, effect.low).text, " to ",
                                              ChangeCell(measure, effect.high).text),
                                 effect.low)
                      : "",
           absl::StrJoin(marks, ", ")});
    }
  }
  return table;
}

io::Table PairTable(const Summary& summary, const PairEffects& pair) {
  const Levels& down = summary.effects.parameters[pair.parameters[0]].levels;
  const Levels& across = summary.effects.parameters[pair.parameters[1]].levels;
  io::Table table{absl::StrCat("Change in ", MeasureName(summary), " by ", down.sweeping.name,
                               " (down) and ", across.sweeping.name, " (across)"),
                  {""}};
  for (const Levels::Level& level : across.levels) table.columns.push_back(level.label);
  for (size_t row = 0; row < pair.changes.size(); ++row) {
    table.rows.push_back({down.levels[row].label});
    for (const std::optional<double> change : pair.changes[row])
      table.rows.back().push_back(ChangeCell(summary.effects.measure, change));
  }
  return table;
}

}  // namespace shunt::lab

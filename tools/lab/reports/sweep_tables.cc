#include "tools/lab/reports/sweep_tables.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "tools/lab/reports/tables.h"
#include "tools/lab/statistics/numbers.h"

namespace shunt::lab {
namespace {

// With digits enough for the largest change.
io::Cell ChangeCell(const Effects& effects, std::optional<double> change) {
  if (!change) return "";
  double largest = 0;
  for (const ParameterEffects& parameter : effects.parameters) {
    for (const Effect& effect : parameter.effects)
      largest = std::max(largest, std::abs(effect.change.value_or(0)));
  }
  return {effects.measure == Measure::kScore
              ? absl::StrFormat("%+.*f", DecimalsFor(largest / 10), *change)
              : absl::StrFormat("%+.*f%%", DecimalsFor(10 * largest, 1), 100 * *change),
          change};
}

}  // namespace

io::Table ShortlistTable(const Summary& summary, size_t most) {
  const Scoreboard& board = summary.board;
  const Findings findings = summary.sweep ? summary.sweep->findings : Findings();
  io::Table table{absl::StrCat("Search (", findings.method, "): ", board.standings().size(),
                               " configurations, ", findings.runs, " runs in all"),
                  {"strategy", "runs", "score", "failed", "median", "verdict"}};
  std::vector<const Standing*> rows;
  for (const int solver : board.selection().solvers) rows.push_back(board.StandingOf(solver));
  std::erase(rows, nullptr);
  std::ranges::stable_sort(rows, {}, [&](const Standing* row) {
    return std::tuple(row->solver != findings.search.winner,
                      std::ranges::count(findings.check.solvers, row->solver) == 0,
                      !summary.sweep || std::ranges::count(summary.sweep->ties, row->label) == 0);
  });
  const int decimals = Precision(board).scores;
  for (const Standing* row : std::span(rows).first(std::min(rows.size(), most))) {
    table.rows.push_back({row->label, row->runs, NumberCell(row->score, decimals), row->failures,
                          SecondsCell(row->median_seconds), summary.VerdictOf(*row)});
  }
  std::vector<std::string> notes;
  if (table.rows.size() < board.standings().size())
    notes.push_back(MoreNote(board.standings().size() - table.rows.size(), "configurations"));
  if (std::ranges::any_of(board.standings(), [&](const Standing& row) {
        return std::cmp_less(row.cases, board.cases().size());
      }))
    notes.emplace_back("Each score is over its own cases. The order allows for that.");
  if (findings.by_time)
    notes.emplace_back(
        "A score is the least time on a case over the run's own, and 0 for a failure.");
  if (!board.objective().verified)
    notes.emplace_back("The values are unverified: the solver reported its own.");
  table.note = absl::StrJoin(notes, "\n");
  return table;
}

std::string MeasureName(const Summary& summary) {
  if (summary.effects.measure == Measure::kValue) return summary.board.objective().noun();
  if (summary.effects.measure == Measure::kScore) return "score";
  return summary.effects.measure == Measure::kTime ? "time" : "work";
}

io::Table EffectTable(const Summary& summary) {
  io::Table table{
      "What each parameter changes",
      {"parameter", "set to", "cases", "change in " + MeasureName(summary), "95% interval", ""}};
  table.note =
      "Each change is from the leading setting's level, paired by case, and averaged over the "
      "other\nparameters. "
      "All of the intervals hold at once. A level with too few settings or cases has none.";
  for (const auto& [levels, effects, reference, best_value] : summary.effects.parameters) {
    for (int level = 0; level < std::ssize(effects); ++level) {
      const Effect& effect = effects[level];
      std::vector<std::string> marks;
      if (level == reference && !best_value.empty()) marks.emplace_back("best");
      if (level == levels.of_defaults) marks.emplace_back("default");
      table.rows.push_back(
          {levels.swept.name, levels.levels[level].label, effect.cases,
           ChangeCell(summary.effects, effect.change),
           effect.low ? io::Cell(absl::StrCat(ChangeCell(summary.effects, effect.low).text, " to ",
                                              ChangeCell(summary.effects, effect.high).text),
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
  io::Table table{absl::StrCat("Change in ", MeasureName(summary), " by ", down.swept.name,
                               " (down) and ", across.swept.name, " (across)"),
                  {""}};
  for (const Levels::Level& level : across.levels) table.columns.push_back(level.label);
  for (size_t row = 0; row < pair.changes.size(); ++row) {
    table.rows.push_back({down.levels[row].label});
    for (const std::optional<double> change : pair.changes[row])
      table.rows.back().push_back(ChangeCell(summary.effects, change));
  }
  return table;
}

}  // namespace shunt::lab

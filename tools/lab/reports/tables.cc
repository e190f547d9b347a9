#include "tools/lab/reports/tables.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "tools/lab/results/features.h"

namespace shunt::lab {
namespace {

using io::Cell;

// `side` is -1 or 1.
std::optional<double> EndOf(const std::optional<Duel>& duel, int side) {
  if (!duel || !duel->score.half_width) return std::nullopt;
  return std::clamp(duel->score.mean + side * *duel->score.half_width, -1.0, 1.0);
}

Cell IntervalCell(const std::optional<Duel>& duel) {
  if (!duel || !duel->score.half_width) return "";
  return {
      absl::StrFormat("%+.4f to %+.4f", EndOf(duel, -1).value_or(0), EndOf(duel, 1).value_or(0)),
      duel->score.mean};
}

bool HasMemory(const Scoreboard& board) {
  return std::ranges::any_of(board.standings(),
                             [](const Standing& row) { return row.peak_mb > 0; });
}

void DropColumn(const std::string& name, io::Table& table) {
  const auto place = std::ranges::find(table.columns, name) - table.columns.begin();
  table.columns.erase(table.columns.begin() + place);
  for (std::vector<Cell>& row : table.rows) row.erase(row.begin() + place);
}

Cell ValueCell(std::optional<double> value) { return {value ? FormatValue(*value) : "", value}; }

Cell MeanCell(std::optional<double> mean) {
  return mean && std::abs(*mean) < 1 && *mean != 0 ? Cell(absl::StrFormat("%.4g", *mean), mean)
                                                   : NumberCell(mean, 2);
}

std::string NoteOn(const Scoreboard& board, bool has_stars) {
  const io::Objective& objective = board.objective();
  std::string score =
      objective.counts_moves() ? "the best count over its own" : "the best value over its own";
  if (objective.kind == io::Objective::Kind::kMaximise) score = "its value over the best";
  if (objective.by_rank) score = "the share of a case's runs that are no better than it";
  return absl::StrCat(
      "Score is the mean of ", score,
      ", with 0 for a failure. The interval is for its score\nless the ",
      board.selection().baseline ? "baseline" : "leader",
      "'s, paired by case; all of the intervals hold at once with 95% confidence",
      board.selection().sequential ? ",\nhowever often they were looked at." : ".",
      has_stars ? "\n* Over only some of the cases, so compare it by the interval instead." : "",
      objective.verified ? ""
                         : "\nThe values are unverified: each solver reported its own. Give "
                           "--scorer to check them.");
}

// `solvers` has the solver of each row.
void AddParameterColumns(const Summary& summary, std::span<const int> solvers, io::Table& table) {
  for (const Levels& parameter : summary.parameters) {
    const std::string& name = parameter.sweeping.name;
    table.columns.push_back(std::ranges::count(table.columns, name) > 0 ? "param_" + name : name);
    for (size_t row = 0; row < solvers.size(); ++row) {
      const io::TextFields& values = summary.board.results().solvers()[solvers[row]].parameters;
      const std::string text = values.contains(name) ? values.at(name) : "";
      table.rows[row].emplace_back(text, NumberIn(text));
    }
  }
}

}  // namespace

std::string FormatValue(double value) {
  return value == std::floor(value) ? absl::StrFormat("%.0f", value)
                                    : absl::StrFormat("%.10g", value);
}

std::string FormatSeconds(double seconds) {
  if (seconds < 0.999e-3) return absl::StrFormat("%.0f us", seconds * 1e6);
  if (seconds < 0.999) return absl::StrFormat("%.3g ms", seconds * 1e3);
  if (seconds < 100) return absl::StrFormat("%.3g s", seconds);
  return seconds < 6000 ? absl::StrFormat("%.1f min", seconds / 60)
                        : absl::StrFormat("%.1f h", seconds / 3600);
}

std::string MoreNote(size_t count, absl::string_view what) {
  return count == 0 ? "" : absl::StrCat("And ", count, " more ", what, ".");
}

Cell NumberCell(std::optional<double> value, int decimals) {
  return {value ? absl::StrFormat("%.*f", decimals, *value) : "", value};
}

Cell SecondsCell(double seconds) { return {FormatSeconds(seconds), seconds}; }

std::span<const Standing> Leaders(const Scoreboard& board) {
  return std::span(board.standings()).first(std::min(board.standings().size(), kLeaders));
}

std::string FilterNote(const Summary& summary) {
  return summary.filter.empty()
             ? ""
             : absl::StrCat("The tables are only of the runs where ", summary.filter, ".");
}

io::Table StandingsTable(const Scoreboard& board) {
  const size_t cases = board.cases().size();
  io::Table table{absl::StrCat("Scoreboard: ", cases, cases == 1 ? " case" : " cases"),
                  {"strategy", "runs", "score", board.objective().noun(), "proved", "best", "alone",
                   "failed", "median", "p95", "memory", "95% interval", "verdict"}};
  bool has_stars = false;
  for (const Standing& row : board.standings()) {
    const auto starred = [&](Cell cell, bool partial) {
      if (!partial || cell.text.empty() || board.standings().size() == 1) return cell;
      has_stars = true;
      return Cell("*" + cell.text, cell.number);
    };
    const bool some_cases = std::cmp_less(row.cases, cases);
    table.rows.push_back(
        {row.label, row.runs, starred(NumberCell(row.score), some_cases),
         starred(MeanCell(row.mean_value), some_cases || row.failures > 0), row.optimal, row.bests,
         row.unique_bests, row.failures, SecondsCell(row.median_seconds),
         SecondsCell(row.tail_seconds),
         row.peak_mb > 0 ? Cell(absl::StrFormat("%.0f MB", row.peak_mb), row.peak_mb) : "",
         IntervalCell(board.DuelOf(row)), board.VerdictOf(row)});
  }
  if (!HasMemory(board)) DropColumn("memory", table);
  if (!board.objective().counts_moves()) DropColumn("proved", table);
  table.note = NoteOn(board, has_stars);
  return table;
}

io::Table GroupTable(const Scoreboard& board, const std::string& feature) {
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
  for (size_t index = 0; index < values.size(); ++index) {
    members[std::ranges::lower_bound(bins, values[index], {}, &Bin::high) - bins.begin()].push_back(
        cases[index]);
  }
  io::Table table{"Score by " + feature,
                  {"strategy"},
                  {},
                  MoreNote(board.standings().size() - Leaders(board).size(), "strategies")};
  for (size_t bin = 0; bin < bins.size(); ++bin)
    table.columns.push_back(absl::StrCat(bins[bin].label, " (", members[bin].size(), ")"));
  for (const Standing& standing : Leaders(board)) {
    table.rows.push_back({standing.label});
    for (const std::vector<int>& bin : members) {
      std::vector<double> scores;
      for (const int puzzle : bin) {
        if (const std::optional<double> score = board.ScoreOf(standing.solver, puzzle))
          scores.push_back(*score);
      }
      table.rows.back().push_back(
          NumberCell(scores.empty() ? std::nullopt : std::optional(Mean(scores))));
    }
  }
  return table;
}

io::Table FailureTable(const Summary& summary, bool with_errors) {
  io::Table table{"Failures", {"strategy", "cause", "runs", "first case", "details"}};
  if (with_errors) table.columns.emplace_back("end of stderr");
  size_t unlisted = 0;
  for (const Standing& standing : summary.board.standings()) {
    // Each solver has its share of the rows.
    const size_t end = std::min(table.rows.size() + kMostKinds, 3 * kMostKinds);
    for (const FailureKind& kind : summary.failures.at(standing.solver)) {
      if (table.rows.size() == end) {
        ++unlisted;
        continue;
      }
      table.rows.push_back({standing.label, kind.cause, kind.runs,
                            summary.board.results().cases()[kind.puzzle].name, kind.gist});
      if (with_errors) table.rows.back().emplace_back(kind.errors);
    }
  }
  table.note = MoreNote(unlisted, "kinds, which 'shunt report --format runs-csv' lists");
  return table;
}

io::Table WorstCaseTable(const Summary& summary) {
  const Scoreboard& board = summary.board;
  io::Table table{"Worst cases", {"strategy", "case", board.objective().noun(), "best"}};
  for (const Standing& standing : summary.Examined()) {
    for (const int puzzle : standing.worst_cases) {
      table.rows.push_back({standing.label, board.results().cases()[puzzle].name,
                            ValueCell(board.MeanValue(standing.solver, puzzle)),
                            ValueCell(board.best(puzzle))});
    }
    if (standing.as_bad > 0)
      table.rows.push_back(
          {standing.label, absl::StrCat("and ", standing.as_bad, " more as bad"), "", ""});
  }
  return table;
}

io::Table StandingsForSpreadsheet(const Summary& summary) {
  const Scoreboard& board = summary.board;
  io::Table table{"",
                  {"spec", "runs", "score", "mean_" + board.objective().noun(), "optimal", "bests",
                   "unique_bests", "failures", "median_seconds", "p95_seconds", "low", "high",
                   "verdict", "worst_cases"}};
  std::vector<int> solvers;
  for (const Standing& row : board.standings()) {
    const auto name = [&](std::string* text, int puzzle) {
      text->append(board.results().cases()[puzzle].name);
    };
    table.rows.push_back({row.label, row.runs, NumberCell(row.score), NumberCell(row.mean_value),
                          row.optimal, row.bests, row.unique_bests, row.failures,
                          SecondsCell(row.median_seconds), SecondsCell(row.tail_seconds),
                          NumberCell(EndOf(board.DuelOf(row), -1)),
                          NumberCell(EndOf(board.DuelOf(row), 1)), summary.VerdictOf(row),
                          absl::StrJoin(row.worst_cases, " ", name)});
    solvers.push_back(row.solver);
  }
  AddParameterColumns(summary, solvers, table);
  return table;
}

io::Table RunTable(const Summary& summary) {
  const Scoreboard& board = summary.board;
  io::Table table{"Runs",
                  {"case", "spec", board.objective().noun(), "score", "optimal", "seconds",
                   "cpu_seconds", "work", "cause", "details", "repeat", "peak_mb"}};
  std::vector<int> solvers;
  bool has_repeats = false;
  for (const int puzzle : board.cases()) {
    for (const Standing& standing : board.standings()) {
      for (const io::Measurement* run : board.RunsOf(standing.solver, puzzle)) {
        has_repeats |= run->repeat > 0;
        table.rows.push_back(
            {board.results().cases()[puzzle].name, standing.label, ValueCell(run->value),
             NumberCell(board.ScoreOf(*run, puzzle)), run->optimal ? 1 : 0,
             SecondsCell(run->seconds), SecondsCell(run->cpu_seconds), NumberCell(run->work, 0),
             run->cause, run->details, run->repeat + 1,
             run->peak_mb > 0 ? NumberCell(std::round(run->peak_mb * 10.0) / 10, 1) : ""});
        solvers.push_back(standing.solver);
      }
    }
  }
  if (!has_repeats) DropColumn("repeat", table);
  if (!HasMemory(board)) DropColumn("peak_mb", table);
  AddParameterColumns(summary, solvers, table);
  return table;
}

}  // namespace shunt::lab

#include "tools/lab/reports/tables.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "tools/lab/results/features.h"
#include "tools/lab/results/names.h"
#include "tools/lab/statistics/numbers.h"

namespace shunt::lab {
namespace {

using io::Cell;

// `side` is -1 or 1.
std::optional<double> EndOf(const std::optional<Comparison>& comparison, int side) {
  if (!comparison || !comparison->score.half_width) return std::nullopt;
  return std::clamp(comparison->score.mean + side * *comparison->score.half_width, -1.0, 1.0);
}

Cell IntervalCell(const std::optional<Comparison>& comparison) {
  if (!comparison || !comparison->score.half_width) return "";
  return {FormatInterval(comparison->score), comparison->score.mean};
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

// Two solvers can seem clearly different only because one's rare failures have not shown yet.
std::string NoteOnFailures(const Scoreboard& board) {
  const std::vector<Standing>& rows = board.standings();
  const auto is_clear = [&](const Standing& row) {
    return board.ComparisonOf(row).value_or(Comparison()).score.sign != 0;
  };
  if (std::ranges::none_of(rows, is_clear) || rows.front().failures > 0) return "";
  return absl::StrFormat(
      "\nThe leader failed on no case, which does not rule out a rate of failures of up to %.2g%%.",
      100 * HighestUnseenRate(rows.front().cases, kRisk));
}

std::string NoteOn(const Scoreboard& board, bool has_stars) {
  const io::Objective& objective = board.objective();
  std::string score =
      objective.counts_moves() ? "the best count over its own" : "the best value over its own";
  if (objective.kind == io::Objective::Kind::kMaximise) score = "its value over the best";
  if (objective.by_rank) score = "the share of a case's runs that are no better than it";
  const auto stopped_early = [&](const Standing& row) {
    return board.results().solvers()[row.solver].stopped_early;
  };
  return absl::StrCat(
      "Score is the mean of ", score,
      ", with 0 for a failure. The interval is for its score\nless the ",
      board.selection().baseline ? "baseline" : "leader",
      "'s, paired by case; all of the intervals hold at once with 95% confidence",
      std::ranges::any_of(board.standings(), stopped_early)
          ? ",\nhowever often they were looked at."
          : ".",
      NoteOnFailures(board),
      has_stars ? "\n* Over only some of the cases, so compare it by the interval instead." : "",
      objective.verified ? ""
                         : "\nThe values are unverified: each solver reported its own. Give "
                           "--scorer to check them.");
}

// `solvers` has the solver of each row.
void AddParameterColumns(const Summary& summary, std::span<const int> solvers, io::Table& table) {
  for (const Levels& parameter : summary.parameters) {
    const std::string& name = parameter.swept.name;
    table.columns.push_back(std::ranges::count(table.columns, name) > 0 ? "param_" + name : name);
    for (size_t row = 0; row < solvers.size(); ++row) {
      const io::TextFields& values = summary.board.results().solvers()[solvers[row]].parameters;
      const std::string text = values.contains(name) ? values.at(name) : "";
      table.rows[row].emplace_back(text, NumberIn(text));
    }
  }
}

}  // namespace

Precision::Precision(const Scoreboard& board) {
  const std::vector<Standing>& rows = board.standings();
  for (size_t place = 0; place < std::min(rows.size(), kLeaders); ++place) {
    const double value = rows[place].mean_value.value_or(0);
    if (std::abs(value) < 1) values = std::max(values, DecimalsFor(value / 100));
    const auto decimals_for = [](double a, double b, int least) {
      return std::abs(a - b) > 1e-14 * std::abs(a) ? DecimalsFor(10 * (a - b), least) : least;
    };
    scores = std::max(scores, decimals_for(rows[0].score, rows[place].score, 4));
    values = std::max(values, decimals_for(rows[0].mean_value.value_or(0), value, 2));
  }
}

Cell ResultCell(const io::Measurement& run) {
  return run.value ? ValueCell(run.value) : NameOf(run.cause);
}

std::string MoreNote(size_t count, absl::string_view what) {
  return count == 0 ? "" : absl::StrCat("And ", count, " more ", what, ".");
}

Cell NumberCell(std::optional<double> value, int decimals) {
  return {value ? absl::StrFormat("%.*f", decimals, *value) : "", value};
}

Cell SecondsCell(double seconds) { return {FormatSeconds(seconds), seconds}; }

std::string FilterNote(const Summary& summary) {
  return summary.filter.empty()
             ? ""
             : absl::StrCat("The tables are only of the runs where ", summary.filter, ".");
}

io::Table StandingsTable(const Summary& summary) {
  const Scoreboard& board = summary.board;
  const Precision precision(board);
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
        {row.label, row.runs, starred(NumberCell(row.score, precision.scores), some_cases),
         starred(NumberCell(row.mean_value, precision.values), some_cases || row.failures > 0),
         row.optimal, row.bests, row.unique_bests, row.failures, SecondsCell(row.median_seconds),
         SecondsCell(row.tail_seconds),
         row.peak_mb > 0 ? Cell(absl::StrFormat("%.0f MB", row.peak_mb), row.peak_mb) : "",
         IntervalCell(board.ComparisonOf(row)), summary.VerdictOf(row)});
  }
  if (!HasMemory(board)) DropColumn("memory", table);
  if (!board.objective().counts_moves()) DropColumn("proved", table);
  table.note = NoteOn(board, has_stars);
  return table;
}

io::Table GroupTable(const Summary& summary, const Grouping& grouping) {
  io::Table table{"Score by " + grouping.name, {grouping.by_parameter ? "settings" : "strategy"}};
  if (!grouping.by_parameter)
    table.note = MoreNote(summary.board.standings().size() - grouping.rows.size(), "strategies");
  table.columns.insert(table.columns.end(), grouping.bins.begin(), grouping.bins.end());
  const int decimals = Precision(summary.board).scores;
  for (const Grouping::Row& row : grouping.rows) {
    table.rows.push_back({row.label});
    for (const std::optional<double> score : row.scores)
      table.rows.back().push_back(NumberCell(score, decimals));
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
      table.rows.push_back({standing.label, NameOf(kind.first->cause), kind.runs,
                            summary.board.results().cases()[kind.puzzle].name, kind.gist});
      if (with_errors) table.rows.back().emplace_back(kind.first->failure->errors);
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
                            ResultCell(*board.WorstRunOf(standing.solver, puzzle)),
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
                          NumberCell(EndOf(board.ComparisonOf(row), -1)),
                          NumberCell(EndOf(board.ComparisonOf(row), 1)), summary.VerdictOf(row),
                          absl::StrJoin(row.worst_cases, " ", name)});
    solvers.push_back(row.solver);
  }
  AddParameterColumns(summary, solvers, table);
  return table;
}

io::Table RunTable(const Summary& summary) {
  const Scoreboard& board = summary.board;
  const Results& results = board.results();
  io::Table table{"Runs",
                  {"case", "spec", board.objective().noun(), "score", "optimal", "seconds",
                   "cpu_seconds", "work", "cause", "details", "repeat", "peak_mb"}};
  std::vector<int> solvers;
  bool has_repeats = false;
  const auto add_runs = [&](int solver, const std::string& label, int puzzle, bool is_ranked) {
    for (const io::Measurement* run : board.RunsOf(solver, puzzle)) {
      const auto& [details, errors] = *run->failure;
      has_repeats |= run->repeat > 0;
      table.rows.push_back(
          {results.cases()[puzzle].name, label, ValueCell(run->value),
           is_ranked ? NumberCell(board.ScoreOf(*run, puzzle)) : "", run->optimal ? 1 : 0,
           SecondsCell(run->seconds), SecondsCell(run->cpu_seconds), NumberCell(run->work, 0),
           NameOf(run->cause), absl::StrCat(details, errors.empty() ? "" : "; stderr: ", errors),
           run->repeat + 1,
           run->peak_mb > 0 ? NumberCell(std::round(run->peak_mb * 10.0) / 10, 1) : ""});
      solvers.push_back(solver);
    }
  };
  for (const int puzzle : board.cases()) {
    for (const Standing& row : board.standings()) add_runs(row.solver, row.label, puzzle, true);
  }
  const std::vector<std::string> labels =
      LabelsOf(results, summary.unranked, /*always_numbered=*/true);
  for (const int puzzle : results.CurrentCases()) {
    for (size_t place = 0; place < labels.size(); ++place)
      add_runs(summary.unranked[place], labels[place], puzzle, false);
  }
  if (!has_repeats) DropColumn("repeat", table);
  if (!HasMemory(board)) DropColumn("peak_mb", table);
  AddParameterColumns(summary, solvers, table);
  return table;
}

}  // namespace shunt::lab

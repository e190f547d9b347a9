#include "tools/lab/results/tables.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "io/encoding.h"
#include "tools/lab/results/features.h"

namespace shunt::lab {
namespace {

using io::Cell;

// A sweep has hundreds of solvers; the side tables keep to the best.
constexpr size_t kLeaders = 10;

std::span<const Standing> Leaders(const Scoreboard& board) {
  return std::span(board.standings()).first(std::min(board.standings().size(), kLeaders));
}

Cell Number(std::optional<double> value, int decimals = 4) {
  return {value ? absl::StrFormat("%.*f", decimals, *value) : "", value};
}

Cell Seconds(double seconds) { return {FormatSeconds(seconds), seconds}; }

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
                                                   : Number(mean, 2);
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

std::string MoreNote(size_t count, absl::string_view what) {
  return count == 0 ? "" : absl::StrCat("And ", count, " more ", what, ".");
}

// The cause of a failure as its first words and the last line of its stderr tell it.
std::string Gist(absl::string_view details) {
  constexpr size_t kMostBytes = 200;
  const std::pair<absl::string_view, absl::string_view> parts =
      absl::StrSplit(details, absl::MaxSplits("; stderr: ", 1));
  std::string gist(parts.first.substr(0, kMostBytes));
  std::vector<absl::string_view> lines =
      absl::StrSplit(parts.second, absl::ByAnyChar("\r\n"), absl::SkipWhitespace());
  // Java ends with its stack, and a tester with its score.
  std::erase_if(lines, [](absl::string_view line) {
    return absl::ascii_isspace(line.front()) || absl::StartsWith(line, "[DATA]") ||
           absl::StartsWith(line, "Score =");
  });
  if (lines.empty() && !parts.second.empty())
    lines.push_back(absl::StripAsciiWhitespace(parts.second));
  if (!lines.empty() && !absl::StrContains(gist, lines.back()))
    absl::StrAppend(&gist, "; stderr: ", lines.back().substr(0, kMostBytes));
  return io::ValidUtf8(gist);
}

// Failures of one kind differ in their numbers, such as a line's or an address, but not in an exit
// code.
std::string KindOf(const io::Measurement& run) {
  std::string gist = Gist(run.details);
  const size_t kept = run.cause == "crash" ? std::min(gist.find(';'), gist.size()) : 0;
  gist.erase(
      std::remove_if(gist.begin() + static_cast<ptrdiff_t>(kept), gist.end(), absl::ascii_isdigit),
      gist.end());
  return run.cause + gist;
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
        {row.label, row.runs, starred(Number(row.score), some_cases),
         starred(MeanCell(row.mean_value), some_cases || row.failures > 0), row.optimal, row.bests,
         row.unique_bests, row.failures, Seconds(row.median_seconds), Seconds(row.tail_seconds),
         row.peak_mb > 0 ? Cell(absl::StrFormat("%.0f MB", row.peak_mb), row.peak_mb) : "",
         IntervalCell(board.DuelOf(row)), board.VerdictOf(row)});
  }
  if (!HasMemory(board)) DropColumn("memory", table);
  if (!board.objective().counts_moves()) DropColumn("proved", table);
  table.note = NoteOn(board, has_stars);
  return table;
}

io::Table StandingsForSpreadsheet(const Scoreboard& board) {
  io::Table table{
      "",
      {"spec", "runs", "score", "mean_" + board.objective().noun(), "optimal", "bests",
       "unique_bests", "failures", "median_seconds", "p95_seconds", "low", "high", "verdict"}};
  for (const Standing& row : board.standings()) {
    table.rows.push_back({row.label, row.runs, Number(row.score), Number(row.mean_value),
                          row.optimal, row.bests, row.unique_bests, row.failures,
                          Seconds(row.median_seconds), Seconds(row.tail_seconds),
                          Number(EndOf(board.DuelOf(row), -1)), Number(EndOf(board.DuelOf(row), 1)),
                          board.VerdictOf(row)});
  }
  return table;
}

io::Table ShortlistTable(const Scoreboard& board) {
  io::Table table{"", {"strategy", "runs", "score", "failed", "median"}};
  size_t unlisted = 0;
  size_t ties = 0;
  double last_score = 0;
  for (const int solver : board.selection().solvers) {
    const auto row = std::ranges::find(board.standings(), solver, &Standing::solver);
    if (row == board.standings().end()) continue;
    if (table.rows.size() < kLeaders) {
      table.rows.push_back(
          {row->label, row->runs, Number(row->score), row->failures, Seconds(row->median_seconds)});
      last_score = row->score;
    } else {
      ++unlisted;
      ties += row->score == last_score ? 1 : 0;
    }
  }
  table.note = MoreNote(unlisted, ties == 0 ? "configurations"
                                            : absl::StrCat("configurations, of which ", ties,
                                                           " score the same as the last"));
  if (std::ranges::any_of(board.standings(), [&](const Standing& row) {
        return std::cmp_less(row.cases, board.cases().size());
      })) {
    absl::StrAppend(&table.note, table.note.empty() ? "" : "\n",
                    "Each score is over its own cases. The order allows for that.");
  }
  if (!board.objective().verified)
    absl::StrAppend(&table.note, table.note.empty() ? "" : "\n",
                    "The values are unverified: the solver reported its own.");
  return table;
}

absl::StatusOr<io::Table> GroupTable(const Scoreboard& board, const std::string& feature) {
  // A case whose every run failed may never have told its features.
  std::vector<int> cases;
  std::vector<double> values;
  absl::Status unknown;
  for (const int puzzle : board.cases()) {
    const absl::StatusOr<double> value = FeatureOf(board.results().cases()[puzzle], feature);
    unknown.Update(value.status());
    if (!value.ok()) continue;
    cases.push_back(puzzle);
    values.push_back(*value);
  }
  if (cases.empty() && !unknown.ok()) return unknown;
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
          Number(scores.empty() ? std::nullopt : std::optional(Mean(scores))));
    }
  }
  return table;
}

io::Table FailureTable(const Scoreboard& board) {
  constexpr size_t kMostRows = 30;
  io::Table table{"Failures", {"strategy", "cause", "runs", "first case", "details"}};
  size_t unlisted = 0;
  for (const Standing& standing : board.standings()) {
    if (standing.failures == 0) continue;
    std::map<std::string, std::vector<std::pair<int, const io::Measurement*>>> kinds;
    for (const int puzzle : board.cases()) {
      for (const io::Measurement* run : board.RunsOf(standing.solver, puzzle)) {
        if (!run->value) kinds[KindOf(*run)].emplace_back(puzzle, run);
      }
    }
    // Each solver has its share of the rows.
    const size_t end = std::min(table.rows.size() + kMostRows / 3, kMostRows);
    for (const auto& [kind, runs] : kinds) {
      const auto [puzzle, run] = runs.front();
      if (table.rows.size() == end) {
        ++unlisted;
      } else {
        table.rows.push_back({standing.label, run->cause, static_cast<int>(runs.size()),
                              board.results().cases()[puzzle].name, Gist(run->details)});
      }
    }
  }
  table.note = MoreNote(unlisted, "kinds, which 'shunt report --format runs-csv' lists");
  return table;
}

io::Table WorstCaseTable(const Scoreboard& board) {
  io::Table table{"Worst cases", {"strategy", "case", board.objective().noun(), "best"}};
  for (const Standing& standing : Leaders(board)) {
    for (const int puzzle : standing.worst_cases) {
      std::vector<double> values;
      for (const io::Measurement* run : board.RunsOf(standing.solver, puzzle)) {
        if (run->value) values.push_back(*run->value);
      }
      table.rows.push_back({standing.label, board.results().cases()[puzzle].name,
                            ValueCell(Mean(values)), ValueCell(board.best(puzzle))});
    }
    if (standing.as_bad > 0)
      table.rows.push_back(
          {standing.label, absl::StrCat("and ", standing.as_bad, " more as bad"), "", ""});
  }
  return table;
}

io::Table RunTable(const Scoreboard& board) {
  io::Table table{"Runs",
                  {"case", "spec", board.objective().noun(), "score", "optimal", "seconds",
                   "cpu_seconds", "work", "cause", "details", "repeat", "peak_mb"}};
  bool has_repeats = false;
  for (const int puzzle : board.cases()) {
    for (const Standing& standing : board.standings()) {
      for (const io::Measurement* run : board.RunsOf(standing.solver, puzzle)) {
        has_repeats |= run->repeat > 0;
        table.rows.push_back(
            {board.results().cases()[puzzle].name, standing.label, ValueCell(run->value),
             Number(board.ScoreOf(*run, puzzle)), run->optimal ? 1 : 0, Seconds(run->seconds),
             Seconds(run->cpu_seconds), Number(run->work, 0), run->cause, run->details,
             run->repeat + 1,
             run->peak_mb > 0 ? Number(std::round(run->peak_mb * 10.0) / 10, 1) : ""});
      }
    }
  }
  if (!has_repeats) DropColumn("repeat", table);
  if (!HasMemory(board)) DropColumn("peak_mb", table);
  return table;
}

}  // namespace shunt::lab

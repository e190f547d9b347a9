// Describes the rows of a scoreboard, for every format.

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "tools/lab/reports/report.h"
#include "tools/lab/statistics/statistics.h"

namespace shunt::lab {
namespace {

using io::Json;
using io::Measure;

io::Cell SecondsCell(double seconds) { return {FormatSeconds(seconds), seconds}; }

// Gives the mean of a [DATA] value over the runs that told it.
io::Cell DataCell(const Scoreboard& board, int solver, const std::string& name) {
  Average told;
  for (const int puzzle : board.cases()) {
    for (const io::Measurement* run : board.RunsOf(solver, puzzle)) {
      if (const std::optional<double> value = FeatureOf({}, *run, name)) told.Add(*value);
    }
  }
  return NumberCell(told.MeanIfAny(), DecimalsFor(told.mean() / 10, 0));
}

std::string NoteOnIntervals(const Scoreboard& board) {
  const std::vector<Standing>& rows = board.standings();
  const Measure measure = board.results().measure();
  const auto stopped_early = [&](const Standing& row) {
    return board.results().solvers()[row.solver].stopped_early;
  };
  std::string note = absl::StrFormat(
      " The interval is for %s%s%s, paired by case; all of the intervals hold at once with 95%% "
      "confidence%s.",
      measure == Measure::kValue ? "its score\nless the " : "how far it is\nahead of the ",
      board.selection().baseline ? "baseline" : "leader",
      measure == Measure::kValue ? "'s" : UnitOfMerit(measure),
      std::ranges::any_of(rows, stopped_early) ? ",\nhowever often they were looked at" : "");
  // Two solvers can seem clearly different only because one's rare failures have not shown yet.
  const auto is_clear = [&](const Standing& row) {
    return board.ComparisonOf(row).value_or(Comparison()).SignByMeasure() != 0;
  };
  if (std::ranges::any_of(rows, is_clear) && rows.front().failures == 0) {
    absl::StrAppendFormat(&note,
                          "\nThe leader failed on no case, which does not rule out a rate of "
                          "failures of up to %.2g%%.",
                          100 * HighestUnseenRate(rows.front().cases, kRisk));
  }
  return note;
}

std::string WhatAScoreIs(const Scoreboard& board) {
  const io::Objective& objective = board.objective();
  if (board.results().measure() == Measure::kTime) return "the least time over its own";
  if (objective.by_rank) return "the share of a case's runs that are no better than it";
  if (objective.kind == io::Objective::Kind::kMaximise) return "its value over the best";
  return objective.counts_moves() ? "the best count over its own" : "the best value over its own";
}

}  // namespace

io::Cell NumberCell(std::optional<double> number, int decimals) {
  return {number ? absl::StrFormat("%.*f", decimals, *number) : "", number};
}

io::Cell FigureCell(const Scoreboard& board, std::optional<double> figure) {
  if (!figure) return "";
  return board.results().measure() == Measure::kTime
             ? SecondsCell(*figure)
             : io::Cell(FormatValue(*figure), io::ValueToJson(figure));
}

io::Cell ResultCell(const Scoreboard& board, const io::Measurement& run) {
  if (run.failed()) return NameOf(run.cause);
  return FigureCell(board, board.results().measure() == Measure::kTime ? run.seconds : run.value);
}

Json ToJson(const std::optional<Comparison>& comparison) {
  if (!comparison) return {};
  const auto mean = [](const Interval& interval) {
    return interval.count > 0 ? Json(interval.mean) : Json();
  };
  return {
      {"cases", comparison->cases},
      {"difference", mean(comparison->merit)},
      {"low", comparison->merit.End(-1)},
      {"high", comparison->merit.End(1)},
      {"success_difference", mean(comparison->success_merit)},
      {"time_ratio", comparison->cases > 0 ? Json(std::exp(comparison->log_time.mean)) : Json()},
      {"different", comparison->Sign() != 0},
      {"verdict", comparison->Verdict()}};
}

Figures::Figures(const Scoreboard& board) : board_(board) {
  const std::vector<Standing>& rows = board.standings();
  const auto widen = [](int& decimals, const Average& a, const Average& b) {
    if (std::abs(a.mean() - b.mean()) > 1e-14 * std::abs(a.mean()))
      decimals = DecimalsFor(10 * (a.mean() - b.mean()), decimals);
  };
  for (const Standing& row : rows) {
    has_failures_ |= row.failures > 0;
    has_values_ |= row.value.count > 0 || board.results().measure() != Measure::kTime;
    has_memory_ |= row.peak_mb > 0;
    if (&row >= rows.data() + std::min(kLeaders, rows.size())) continue;
    if (std::abs(row.value.mean()) < 1)
      value_decimals_ = std::max(value_decimals_, DecimalsFor(row.value.mean() / 100));
    widen(score_decimals_, rows[0].score, row.score);
    widen(score_decimals_, rows[0].success_score, row.success_score);
    widen(value_decimals_, rows[0].value, row.value);
  }
}

io::Cell Figures::ScoreCell(std::optional<double> score) const {
  return NumberCell(score, score_decimals_);
}

io::RowFields Figures::Of(const Standing& row, Detail detail) const {
  const Results::Solver& solver = board_.results().solvers()[row.solver];
  const io::Objective& objective = board_.objective();
  const Measure measure = board_.results().measure();
  const bool is_full = detail == Detail::kFull;
  const bool lacks_cases = std::cmp_less(row.cases, board_.cases().size());
  const bool lacks_failed = row.failures > 0 && FailuresComeFirst(board_.results());
  const auto starred = [&](io::Cell cell, bool is_partial) {
    if (is_partial && !cell.text.empty() && board_.standings().size() > 1) cell.text.insert(0, "*");
    return cell;
  };
  const io::Cell value = starred(NumberCell(row.value.MeanIfAny(), value_decimals_),
                                 is_full && (lacks_cases || row.failures > 0));
  const io::Cell total =
      NumberCell(row.total, row.total == std::floor(row.total) ? 0 : value_decimals_);
  const std::optional<double> peak_mb =
      row.peak_mb > 0 ? std::optional(std::round(row.peak_mb * 10) / 10) : std::nullopt;
  return {
      {"spec", solver.spec},
      {"name", solver.name},
      {"version", solver.is_version() ? io::Cell(solver.id.version) : ""},
      {"parameters", {"", solver.parameters}},
      {"runs", row.runs, "runs"},
      {"total", starred(total, lacks_cases || lacks_failed),
       HeadingIf(measure == Measure::kTotal, "total")},
      {"par2", starred(SecondsCell(row.par2.mean()), is_full && lacks_cases),
       HeadingIf(measure == Measure::kTime, "PAR2")},
      {"score", starred(ScoreCell(row.score.mean()), is_full && lacks_cases), "score"},
      {"success_score", ScoreCell(row.success_score.MeanIfAny()),
       HeadingIf(has_failures_, "if ok")},
      {"mean_value", value, HeadingIf(detail != Detail::kSetting && has_values_, objective.noun())},
      {"mean_moves", objective.counts_moves() ? value : ""},
      {"optimal", row.optimal, HeadingIf(is_full && objective.counts_moves(), "proved")},
      {"bests", row.bests, HeadingIf(is_full, "best")},
      {"unique_bests", row.unique_bests, HeadingIf(is_full, "alone")},
      {"failures", row.failures, "failed"},
      {"causes", {"", row.causes}},
      {"median_seconds", SecondsCell(row.median_seconds),
       HeadingIf(detail != Detail::kVersion, "median")},
      {"p95_seconds", SecondsCell(row.tail_seconds), HeadingIf(is_full, "p95")},
      {"cpu_share", NumberCell(std::round(row.cpu_share * 1000) / 1000)},
      {"peak_mb",
       {peak_mb ? absl::StrFormat("%.0f MB", *peak_mb) : "", peak_mb},
       HeadingIf(is_full && has_memory_, "memory")}};
}

std::string Figures::Note() const {
  const Measure measure = board_.results().measure();
  std::string note;
  if (measure == Measure::kTime)
    note = "PAR2 is the mean time, with twice the time limit for a failure.\n";
  if (measure == Measure::kTotal)
    note = absl::StrCat("Total is the sum of the values",
                        FailuresComeFirst(board_.results()) ? "; fewer failures come first"
                                                            : ", with 0 for a failure",
                        ".\n");
  if (has_failures_)
    note +=
        "'If ok' is the score without the failed runs. A solver that is clearly worse where "
        "both\nsucceed, and fails no less often, is worse whatever its interval.\n";
  return absl::StrCat(note, "Score is the mean of ", WhatAScoreIs(board_),
                      ", with 0 for a failure.");
}

io::RowFields StandingFields(const Summary& summary, const Figures& figures, const Standing& row) {
  const Scoreboard& board = summary.board;
  io::RowFields fields =
      figures.Of(row, summary.sweep ? Figures::Detail::kSetting : Figures::Detail::kFull);
  fields.insert(fields.begin(), {"label", row.label, "strategy"});
  Json data = Json::object();
  for (const std::string& name : summary.vocabulary.of_runs)
    data[name] =
        fields.emplace_back(io::Field{"", DataCell(board, row.solver, name), name}).cell.data;
  const Interval merit = board.ComparisonOf(row).value_or(Comparison()).merit;
  fields.insert(fields.end(),
                {{"data", {"", data}},
                 {"",
                  {FormatInterval(merit), merit.half_width ? Json(merit.mean) : Json()},
                  HeadingIf(!summary.sweep, "95% interval")},
                 {"verdict", summary.VerdictOf(row), "verdict"}});
  return fields;
}

io::Table StandingsTable(const Summary& summary, size_t most) {
  const Scoreboard& board = summary.board;
  const size_t cases = board.cases().size();
  const Figures figures(board);
  io::Table table{.title = absl::StrCat("Scoreboard: ", cases, cases == 1 ? " case" : " cases"),
                  .note = figures.Note()};
  std::vector<const Standing*> rows;
  for (const Standing& row : board.standings()) rows.push_back(&row);
  if (const std::optional<Conclusion>& sweep = summary.sweep) {
    const Findings& findings = sweep->findings;
    table.title = absl::StrCat("Search (", findings.method, "): ", rows.size(), " configurations, ",
                               findings.runs, " runs in all");
    rows.clear();
    for (const int solver : board.selection().solvers) rows.push_back(board.StandingOf(solver));
    std::erase(rows, nullptr);
    std::ranges::stable_sort(rows, {}, [&](const Standing* row) {
      return std::tuple(row->solver != findings.search.winner,
                        std::ranges::count(findings.check.solvers, row->solver) == 0,
                        std::ranges::count(sweep->ties, row->label) == 0);
    });
    if (rows.size() > most)
      table.note.insert(0, MoreNote(rows.size() - most, "configurations") + "\n");
    if (std::ranges::any_of(rows,
                            [&](const Standing* row) { return std::cmp_less(row->cases, cases); }))
      table.note += "\nEach figure is over its own cases. The order allows for that.";
    rows.resize(std::min(rows.size(), most));
  } else {
    table.note += NoteOnIntervals(board);
    const auto is_partial = [&](const Standing* row) {
      return row->has_succeeded() && (row->failures > 0 || std::cmp_less(row->cases, cases));
    };
    if (rows.size() > 1 && std::ranges::any_of(rows, is_partial))
      table.note += "\n* Over only some of the cases, so compare it by the interval instead.";
  }
  absl::StrAppend(&table.title, ", ranked by ", NameOf(board.results().measure()));
  if (!board.objective().verified)
    table.note +=
        "\nThe results are unverified: each solver reported its own. Give --scorer to check them.";
  for (const Standing* row : rows) AddRow(StandingFields(summary, figures, *row), table);
  return table;
}

}  // namespace shunt::lab

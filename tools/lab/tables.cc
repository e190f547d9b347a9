#include "tools/lab/tables.h"

#include <algorithm>
#include <map>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/search/status_macros.h"
#include "tools/lab/features.h"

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

std::string VerdictOf(const Standing& standing) {
  return standing.against_leader ? standing.against_leader->Verdict() : "leader";
}

}  // namespace

std::string FormatSeconds(double seconds) {
  if (seconds < 0.999e-3) return absl::StrFormat("%.0f us", seconds * 1e6);
  if (seconds < 0.999) return absl::StrFormat("%.3g ms", seconds * 1e3);
  if (seconds < 100) return absl::StrFormat("%.3g s", seconds);
  return seconds < 6000 ? absl::StrFormat("%.1f min", seconds / 60)
                        : absl::StrFormat("%.1f h", seconds / 3600);
}

io::Table StandingsTable(const Scoreboard& board) {
  io::Table table{
      absl::StrCat("Scoreboard: ", board.cases().size(),
                   board.cases().size() == 1 ? " case" : " cases"),
      {"strategy", "runs", "score", "moves", "proved", "best", "alone", "failed", "median", "p95",
       "95% interval", "verdict"},
      {},
      "Score is the mean of the best count over its own, with 0 for a failure. The interval is for "
      "its score\n"
      "less the leader's, paired by case; all of the intervals hold at once with 95% confidence."};
  for (const Standing& row : board.standings()) {
    table.rows.push_back({row.label, row.runs, Number(row.score), Number(row.mean_moves, 2),
                          row.optimal, row.bests, row.unique_bests, row.failures,
                          Seconds(row.median_seconds), Seconds(row.tail_seconds),
                          IntervalCell(row.against_leader), VerdictOf(row)});
  }
  return table;
}

io::Table StandingsForSpreadsheet(const Scoreboard& board) {
  io::Table table{"",
                  {"spec", "runs", "score", "mean_moves", "optimal", "bests", "unique_bests",
                   "failures", "median_seconds", "p95_seconds", "low", "high", "verdict"}};
  for (const Standing& row : board.standings()) {
    table.rows.push_back({row.label, row.runs, Number(row.score), Number(row.mean_moves),
                          row.optimal, row.bests, row.unique_bests, row.failures,
                          Seconds(row.median_seconds), Seconds(row.tail_seconds),
                          Number(EndOf(row.against_leader, -1)),
                          Number(EndOf(row.against_leader, 1)), VerdictOf(row)});
  }
  return table;
}

io::Table ShortlistTable(const Scoreboard& board, std::span<const int> solvers) {
  io::Table table{"", {"strategy", "runs", "score", "failed", "median"}};
  for (const int solver : solvers.first(std::min(solvers.size(), kLeaders))) {
    const Standing& row = *std::ranges::find(board.standings(), solver, &Standing::solver);
    table.rows.push_back(
        {row.label, row.runs, Number(row.score), row.failures, Seconds(row.median_seconds)});
  }
  return table;
}

absl::StatusOr<io::Table> GroupTable(const Scoreboard& board, const std::string& feature) {
  std::vector<double> values;
  for (const int puzzle : board.cases()) {
    SHUNT_ASSIGN_OR_RETURN(values.emplace_back(),
                           FeatureOf(board.results().cases()[puzzle], feature));
  }
  const std::vector<Bin> bins = BinsFor(values);
  std::vector<std::vector<int>> members(bins.size());
  for (size_t index = 0; index < values.size(); ++index) {
    members[std::ranges::lower_bound(bins, values[index], {}, &Bin::high) - bins.begin()].push_back(
        board.cases()[index]);
  }
  io::Table table{"Score by " + feature, {"strategy"}};
  for (size_t bin = 0; bin < bins.size(); ++bin)
    table.columns.push_back(absl::StrCat(bins[bin].label, " (", members[bin].size(), ")"));
  for (const Standing& standing : Leaders(board)) {
    table.rows.push_back({standing.label});
    for (const std::vector<int>& cases : members) {
      std::vector<double> scores;
      for (const int puzzle : cases) {
        if (const io::Measurement* run = board.results().Find(standing.solver, puzzle))
          scores.push_back(ScoreOf(*run, board.best(puzzle)));
      }
      table.rows.back().push_back(
          Number(scores.empty() ? std::nullopt : std::optional(Mean(scores))));
    }
  }
  return table;
}

io::Table FailureTable(const Scoreboard& board) {
  constexpr size_t kDetailBytes = 160;
  io::Table table{"Failures", {"strategy", "cause", "runs", "first case", "details"}};
  for (const Standing& standing : board.standings()) {
    std::map<std::string, int> unlisted = standing.causes;
    for (auto puzzle = board.cases().begin(); !unlisted.empty(); ++puzzle) {
      const io::Measurement* run = board.results().Find(standing.solver, *puzzle);
      if (run == nullptr || run->moves || unlisted.erase(run->cause) == 0) continue;
      size_t cut = std::min(run->details.size(), kDetailBytes);
      while (cut > 0 && (run->details[cut] & 0xc0) == 0x80) --cut;
      table.rows.push_back({standing.label, run->cause, standing.causes.at(run->cause),
                            board.results().cases()[*puzzle].name, run->details.substr(0, cut)});
    }
  }
  return table;
}

io::Table WorstCaseTable(const Scoreboard& board) {
  io::Table table{"Worst cases", {"strategy", "case", "moves", "best"}};
  for (const Standing& standing : Leaders(board)) {
    for (const int puzzle : standing.worst_cases) {
      table.rows.push_back({standing.label, board.results().cases()[puzzle].name,
                            Number(board.results().Find(standing.solver, puzzle)->moves, 0),
                            Number(board.best(puzzle), 0)});
    }
  }
  return table;
}

io::Table RunTable(const Scoreboard& board) {
  io::Table table{"Runs",
                  {"case", "spec", "moves", "score", "optimal", "seconds", "cpu_seconds", "work",
                   "cause", "details"}};
  for (const int puzzle : board.cases()) {
    for (const Standing& standing : board.standings()) {
      const io::Measurement* run = board.results().Find(standing.solver, puzzle);
      if (run == nullptr) continue;
      table.rows.push_back({board.results().cases()[puzzle].name, standing.label,
                            Number(run->moves, 0), Number(ScoreOf(*run, board.best(puzzle))),
                            run->optimal ? 1 : 0, Seconds(run->seconds), Seconds(run->cpu_seconds),
                            Number(run->work, 0), run->cause, run->details});
    }
  }
  return table;
}

}  // namespace shunt::lab

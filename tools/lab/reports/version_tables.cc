#include "tools/lab/reports/version_tables.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "tools/lab/reports/tables.h"
#include "tools/lab/statistics/numbers.h"

namespace shunt::lab {

io::Table ProgressTable(const Summary& summary) {
  io::Table table{"Against earlier versions",
                  {"version", "against", "cases", "score differs by", "95% interval", "verdict"}};
  for (const History& history : summary.histories) {
    const std::optional<int> version = summary.LatestIn(history);
    if (!version) continue;
    for (const auto& [role, step] : {std::pair("previous", history.AgainstPrevious(*version)),
                                     std::pair("best", history.AgainstBest(*version))}) {
      if (!step) continue;
      const Interval& score = step->comparison.score;
      table.rows.push_back(
          {history.LabelOf(*version),
           absl::StrCat(history.LabelOf(step->earlier), " (", role, ")"),
           score.count,
           {score.count > 0 ? absl::StrFormat("%+.*f", DecimalsFor(score), score.mean) : "",
            step->comparison.difference()},
           {FormatInterval(score), score.mean},
           step->comparison.Verdict(summary.board.objective())});
    }
  }
  return table;
}

io::Table HistoryTable(const History& history) {
  const Scoreboard& board = history.board();
  io::Table table{"Versions of " + board.results().solvers()[history.versions().back()].id.series,
                  {"version", "date", "commit", "runs", "score", board.objective().noun(), "failed",
                   "against previous", "", "comment"}};
  const Precision precision(board);
  const std::optional<int> best = history.best();
  for (const int version : history.versions()) {
    const io::Version& about = board.results().solvers()[version].about;
    const Standing& standing = *board.StandingOf(version);
    const std::optional<History::Step> step = history.AgainstPrevious(version);
    table.rows.push_back({history.LabelOf(version),
                          absl::StrReplaceAll(about.date.substr(0, 16), {{"T", " "}}),
                          about.commit.substr(0, 8) + (about.uncommitted ? "+" : ""), standing.runs,
                          NumberCell(standing.score, precision.scores),
                          NumberCell(standing.mean_value, precision.values), standing.failures,
                          step ? step->comparison.Verdict(board.objective()) : "",
                          version == best ? "best" : "", about.comment});
  }
  table.note =
      "Each score is over the version's own cases, against the best of these versions on each.";
  return table;
}

io::Table MovesTable(const History& history, int version, size_t each_way) {
  const Scoreboard& board = history.board();
  const int previous = history.AgainstPrevious(version).value_or(History::Step{version}).earlier;
  io::Table table{
      "Cases that moved most",
      {"case", history.LabelOf(previous), history.LabelOf(version), "score differs by"}};
  for (const auto& [puzzle, change] : history.LargestMoves(version, each_way)) {
    table.rows.push_back({board.results().cases()[puzzle].name,
                          ResultCell(*board.WorstRunOf(previous, puzzle)),
                          ResultCell(*board.WorstRunOf(version, puzzle)),
                          {absl::StrFormat("%+.*f", DecimalsFor(change), change), change}});
  }
  return table;
}

}  // namespace shunt::lab

// The tables that tell where a solver went wrong: by feature, by cause and by case.

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "tools/lab/reports/report.h"

namespace shunt::lab {

std::string MoreNote(size_t count, absl::string_view what) {
  return count == 0 ? "" : absl::StrCat("And ", count, " more ", what, ".");
}

io::Table GroupTable(const Summary& summary, const Grouping& grouping) {
  io::Table table{"Score by " + grouping.name, {grouping.by_parameter ? "settings" : "strategy"}};
  if (!grouping.by_parameter)
    table.note = MoreNote(summary.board.standings().size() - grouping.rows.size(), "strategies");
  table.columns.insert(table.columns.end(), grouping.bins.begin(), grouping.bins.end());
  const Figures figures(summary.board);
  for (const Grouping::Row& row : grouping.rows) {
    table.rows.push_back({row.label});
    for (const auto& [all, of_successes, failures] : row.scores) {
      io::Cell& cell = table.rows.back().emplace_back(figures.ScoreCell(of_successes.MeanIfAny()));
      if (row.lacks_cases && !cell.text.empty()) cell.text.insert(0, "*");
      if (failures > 0)
        absl::StrAppend(&cell.text, cell.text.empty() ? "" : " and ", failures, " failed");
    }
  }
  if (std::ranges::any_of(grouping.rows, &Grouping::Row::lacks_cases))
    absl::StrAppend(&table.note, table.note.empty() ? "" : "\n", "* Over only some of the cases.");
  return table;
}

io::Json ToJson(const Grouping& grouping) {
  io::Json bins = io::Json::array();
  for (const std::string& label : grouping.bins) {
    io::Json bin = {{"feature", grouping.name}, {"bin", label}};
    for (const Grouping::Row& row : grouping.rows) {
      const auto& [all, of_successes, failures] = row.scores[bins.size()];
      bin["scores"][row.label] = all.MeanIfAny();
      bin["success_scores"][row.label] = of_successes.MeanIfAny();
      bin["failures"][row.label] = failures;
    }
    bins.push_back(std::move(bin));
  }
  return bins;
}

ReportTable WorstCaseTable(const Summary& summary) {
  const Scoreboard& board = summary.board;
  const bool by_time = board.results().measure() == io::Measure::kTime;
  ReportTable table{
      {"Worst cases", {"strategy", "case", by_time ? "time" : board.objective().noun(), "best"}}};
  for (const Standing& standing : summary.Leaders(summary.sweep ? 1 : kLeaders)) {
    for (const int puzzle : standing.worst_cases) {
      const io::Measurement* run = board.WorstRunOf(standing.solver, puzzle);
      table.rows.push_back({standing.label, board.results().cases()[puzzle].name,
                            ResultCell(board, *run),
                            FigureCell(board, board.ScaleOf(puzzle).best())});
      table.LinkTo(1, standing.solver, puzzle, run);
    }
    if (standing.as_bad > 0)
      table.rows.push_back(
          {standing.label, absl::StrCat("and ", standing.as_bad, " more as bad"), "", ""});
  }
  return table;
}

}  // namespace shunt::lab

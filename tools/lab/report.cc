#include "tools/lab/report.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/search/status_macros.h"
#include "io/page.h"
#include "tools/lab/tables.h"

namespace shunt::lab {
namespace {

using io::Json;

Json OrNull(const auto& optional) { return optional ? Json(*optional) : Json(); }

Json ToJson(const Scoreboard& board, const Standing& standing) {
  const Results::Solver& solver = board.results().solvers()[standing.solver];
  Json worst = Json::array();
  for (const int puzzle : standing.worst_cases)
    worst.push_back(board.results().cases()[puzzle].name);
  return {{"spec", solver.spec},
          {"label", standing.label},
          {"parameters", solver.parameters},
          {"runs", standing.runs},
          {"failures", standing.failures},
          {"causes", standing.causes},
          {"mean_moves", OrNull(standing.mean_moves)},
          {"score", standing.score},
          {"optimal", standing.optimal},
          {"bests", standing.bests},
          {"unique_bests", standing.unique_bests},
          {"median_seconds", standing.median_seconds},
          {"p95_seconds", standing.tail_seconds},
          {"cpu_share", standing.cpu_share},
          {"worst_cases", worst},
          {"against_leader", standing.against_leader ? ToJson(*standing.against_leader) : Json()}};
}

// Each cell is its text, and its number or null.
Json ForPage(const io::Table& table) {
  Json rows = Json::array();
  for (const std::vector<io::Cell>& row : table.rows) {
    Json& cells = rows.emplace_back(Json::array());
    for (const io::Cell& cell : row) cells.push_back(Json::array({cell.text, OrNull(cell.number)}));
  }
  return {{"title", table.title}, {"columns", table.columns}, {"rows", rows}, {"note", table.note}};
}

// Written a case at a time, since a tree of them all would take ten times the memory.
std::string CasesForPage(const Scoreboard& board) {
  constexpr size_t kSolversShown = 10;
  const auto shown =
      std::span(board.standings()).first(std::min(board.standings().size(), kSolversShown));
  std::string text;
  for (const int puzzle : board.cases()) {
    const io::CaseRecord& record = board.results().cases()[puzzle];
    Json entry = {{"name", record.name},
                  {"features", Json::object()},
                  {"best", OrNull(board.best(puzzle))},
                  {"runs", Json::array()}};
    for (const auto& [name, value] : record.features) entry["features"][name] = value;
    for (const Standing& standing : shown) {
      const io::Measurement* run = board.results().Find(standing.solver, puzzle);
      entry["runs"].push_back(
          run == nullptr
              ? Json()
              : Json::array({run->moves ? Json(*run->moves) : Json(run->cause), run->seconds}));
    }
    absl::StrAppend(&text, text.empty() ? "" : ",", io::ToLine(entry));
  }
  return absl::StrCat("[", text, "]");
}

absl::StatusOr<std::string> AsPage(const Scoreboard& board, const std::string& title) {
  SHUNT_ASSIGN_OR_RETURN(Json summary, ReportAsJson(board, {}));
  summary["scoreboard"] = ForPage(StandingsTable(board));
  summary["failures"] = ForPage(FailureTable(board));
  summary["features"] = Json::array();
  for (const auto& feature : board.cases().empty()
                                 ? io::Features()
                                 : board.results().cases()[board.cases().front()].features) {
    const absl::StatusOr<io::Table> table = GroupTable(board, feature.first);
    if (table.ok() && table->columns.size() > 2) summary["features"].push_back(ForPage(*table));
  }
  return io::ReportPage(title, absl::StrCat("{\"summary\":", io::ToLine(summary),
                                            ",\"cases\":", CasesForPage(board), "}"));
}

absl::StatusOr<std::string> AsTables(const Scoreboard& board, std::span<const std::string> group_by,
                                     std::string (*write)(const io::Table&)) {
  std::string text = write(StandingsTable(board));
  for (const std::string& feature : group_by) {
    SHUNT_ASSIGN_OR_RETURN(const io::Table table, GroupTable(board, feature));
    absl::StrAppend(&text, "\n", write(table));
  }
  for (const io::Table& table : {FailureTable(board), WorstCaseTable(board)}) {
    if (!table.rows.empty()) absl::StrAppend(&text, "\n", write(table));
  }
  return text;
}

}  // namespace

Json ToJson(const Duel& duel) {
  const Interval& score = duel.score;
  const auto end = [&](int side) {
    return score.half_width ? Json(score.mean + side * *score.half_width) : Json();
  };
  return {{"cases", score.count},
          {"difference", score.mean},
          {"low", end(-1)},
          {"high", end(1)},
          {"time_ratio", std::exp(duel.log_time.mean)},
          {"different", duel.Sign() != 0},
          {"verdict", duel.Verdict()}};
}

absl::StatusOr<Json> ReportAsJson(const Scoreboard& board, std::span<const std::string> group_by) {
  Json json = {
      {"cases", board.cases().size()}, {"strategies", Json::array()}, {"groups", Json::array()}};
  for (const Standing& standing : board.standings())
    json["strategies"].push_back(ToJson(board, standing));
  for (const std::string& feature : group_by) {
    SHUNT_ASSIGN_OR_RETURN(const io::Table table, GroupTable(board, feature));
    for (size_t bin = 1; bin < table.columns.size(); ++bin) {
      Json scores = Json::object();
      for (const std::vector<io::Cell>& row : table.rows)
        scores[row.front().text] = OrNull(row[bin].number);
      json["groups"].push_back(
          {{"feature", feature}, {"bin", table.columns[bin]}, {"scores", scores}});
    }
  }
  return json;
}

absl::StatusOr<std::string> Report(const Scoreboard& board, std::span<const std::string> group_by,
                                   absl::string_view format, const std::string& title) {
  if (format == "text") return AsTables(board, group_by, io::ToText);
  if (format == "markdown") return AsTables(board, group_by, io::ToMarkdown);
  if (format == "csv") return io::ToCsv(StandingsForSpreadsheet(board));
  if (format == "runs-csv") return io::ToCsv(RunTable(board));
  if (format == "html") return AsPage(board, title);
  if (format != "json") {
    return absl::InvalidArgumentError(absl::StrCat(
        "unknown format '", format, "'; there are text, markdown, csv, runs-csv, json and html"));
  }
  SHUNT_ASSIGN_OR_RETURN(const Json json, ReportAsJson(board, group_by));
  return io::ToLine(json);
}

}  // namespace shunt::lab

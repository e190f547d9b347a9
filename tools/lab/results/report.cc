#include "tools/lab/results/report.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "engine/search/status_macros.h"
#include "io/json.h"
#include "io/page.h"
#include "tools/lab/process/words.h"
#include "tools/lab/results/tables.h"

namespace shunt::lab {
namespace {

using io::Json;

Json OrNull(const auto& optional) { return optional ? Json(*optional) : Json(); }

Json ToJson(const std::optional<Duel>& maybe, const io::Objective& objective) {
  if (!maybe) return {};
  const Duel& duel = *maybe;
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
          {"verdict", duel.Verdict(objective)}};
}

Json ToJson(const Scoreboard& board, const Standing& standing) {
  const Results::Solver& solver = board.results().solvers()[standing.solver];
  Json worst = Json::array();
  for (const int puzzle : standing.worst_cases)
    worst.push_back(board.results().cases()[puzzle].name);
  return {{"spec", solver.spec},
          {"name", solver.name.empty() ? Json() : Json(solver.name)},
          {"label", standing.label},
          {"parameters", solver.parameters},
          {"runs", standing.runs},
          {"failures", standing.failures},
          {"causes", standing.causes},
          {"mean_moves", board.objective().counts_moves() ? OrNull(standing.mean_value) : Json()},
          {"mean_value", OrNull(standing.mean_value)},
          {"score", standing.score},
          {"optimal", standing.optimal},
          {"bests", standing.bests},
          {"unique_bests", standing.unique_bests},
          {"median_seconds", standing.median_seconds},
          {"p95_seconds", standing.tail_seconds},
          {"cpu_share", std::round(standing.cpu_share * 1000) / 1000},
          {"peak_mb", standing.peak_mb > 0 ? Json(std::round(standing.peak_mb * 10) / 10) : Json()},
          {"worst_cases", worst},
          {"against_leader", ToJson(standing.against_leader, board.objective())},
          {"against_baseline", ToJson(standing.against_baseline, board.objective())}};
}

bool BeatsDefaults(const std::optional<Duel>& check) { return check && check->Sign() > 0; }

std::string ConclusionOf(const Findings& sweep, const Results& results) {
  if (sweep.best.empty()) return "No configuration is best, since no run succeeded.";
  const std::string best = absl::StrCat("Best: --strategy ", JoinWords({sweep.best}), "\n");
  if (!sweep.finished) return best + "The sweep is not finished, so this has not been checked.";
  const std::optional<Duel> check = sweep.AgainstDefaults(results);
  if (!check)
    return absl::StrCat(best, "That is the ",
                        sweep.has_baseline ? "baseline" : "default configuration",
                        ": nothing tried was better.");
  const Interval& score = check->score;
  const std::string verdict = check->Verdict(results.objective());
  std::string text = absl::StrFormat(
      "%sIt is %s than the %s (%s) on %d unseen case%s%s.\nIts score differs by %+.4f", best,
      BeatsDefaults(check) ? "better" : "no better", sweep.has_baseline ? "baseline" : "defaults",
      sweep.defaults, score.count, score.count == 1 ? "" : "s",
      verdict == "better" ? "" : ": " + verdict, score.mean);
  if (score.half_width) {
    absl::StrAppendFormat(&text, " (95%% paired interval %+.4f to %+.4f)",
                          score.mean - *score.half_width, score.mean + *score.half_width);
  }
  return text + ".";
}

absl::StatusOr<Json> AsJson(const Summary& summary) {
  const Scoreboard& board = summary.board;
  Json json = Json::object();
  if (const Findings* sweep = summary.sweep) {
    const std::optional<Duel> check = sweep->AgainstDefaults(board.results());
    json = {{"best", sweep->best.empty() ? Json() : Json(sweep->best)},
            {"beats_defaults", BeatsDefaults(check)},
            {"defaults", sweep->defaults},
            {"check", ToJson(check, board.objective())},
            {"method", sweep->method},
            {"runs", sweep->runs},
            {"finished", sweep->finished}};
  }
  if (summary.counts) json["reused"] = summary.counts->reused;
  json.update({{"objective", board.objective().name()},
               {"verified", board.objective().verified},
               {"cases", board.cases().size()},
               {"strategies", Json::array()},
               {"groups", Json::array()}});
  for (const Standing& standing : board.standings())
    json["strategies"].push_back(ToJson(board, standing));
  for (const std::string& feature : summary.group_by) {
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
                  {"best", io::ValueToJson(board.best(puzzle))},
                  {"runs", Json::array()}};
    for (const auto& [name, value] : record.features) entry["features"][name] = value;
    for (const Standing& standing : shown) {
      const Results::Runs runs = board.RunsOf(standing.solver, puzzle);
      const io::Measurement* run = runs.empty() ? nullptr : runs.front();
      entry["runs"].push_back(
          run == nullptr ? Json()
                         : Json::array({run->value ? io::ValueToJson(run->value) : Json(run->cause),
                                        run->seconds}));
    }
    absl::StrAppend(&text, text.empty() ? "" : ",", io::ToLine(entry));
  }
  return absl::StrCat("[", text, "]");
}

absl::StatusOr<std::string> AsPage(const Summary& summary) {
  const Scoreboard& board = summary.board;
  SHUNT_ASSIGN_OR_RETURN(Json json, AsJson(summary));
  json["conclusion"] =
      summary.sweep != nullptr ? ConclusionOf(*summary.sweep, board.results()) : "";
  json["scoreboard"] = ForPage(StandingsTable(board));
  json["failures"] = ForPage(FailureTable(board));
  json["features"] = Json::array();
  std::vector<std::string> names;
  for (const int puzzle : board.cases()) {
    for (const auto& [name, value] : board.results().cases()[puzzle].features) {
      if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  for (const std::string& name : names) {
    const absl::StatusOr<io::Table> table = GroupTable(board, name);
    if (table.ok() && table->columns.size() > 2) json["features"].push_back(ForPage(*table));
  }
  return io::ReportPage(summary.title, absl::StrCat("{\"summary\":", io::ToLine(json),
                                                    ",\"cases\":", CasesForPage(board), "}"));
}

absl::StatusOr<std::string> AsTables(const Summary& summary, bool as_markdown) {
  const Scoreboard& board = summary.board;
  const Findings* sweep = summary.sweep;
  std::vector<io::Table> tables = {sweep != nullptr ? ShortlistTable(board)
                                                    : StandingsTable(board)};
  if (sweep != nullptr) {
    tables[0].title = absl::StrCat("Search (", sweep->method, "): ", board.standings().size(),
                                   " configurations, ", sweep->runs, " runs in all");
  }
  for (const std::string& feature : summary.group_by) {
    SHUNT_ASSIGN_OR_RETURN(tables.emplace_back(), GroupTable(board, feature));
  }
  tables.push_back(FailureTable(board));
  if (sweep == nullptr) tables.push_back(WorstCaseTable(board));
  std::vector<std::string> parts;
  for (const io::Table& table : tables) {
    if (parts.empty() || !table.rows.empty())
      parts.push_back(as_markdown ? ToMarkdown(table) : ToText(table));
  }
  if (const std::optional<RunCounts>& counts = summary.counts) {
    parts.push_back(absl::StrCat("Runs: ", counts->made, " made, ", counts->reused, " reused.\n"));
  }
  if (sweep != nullptr) {
    // Indented, it is code to Markdown, and so stays text.
    const std::string conclusion = ConclusionOf(*sweep, board.results());
    parts.push_back((as_markdown
                         ? "    " + absl::StrReplaceAll(conclusion, {{"\n", "\n    "}, {"\r", " "}})
                         : conclusion) +
                    "\n");
  }
  return absl::StrJoin(parts, "\n");
}

}  // namespace

absl::StatusOr<std::string> Report(const Summary& summary, absl::string_view format) {
  if (format == "text" || format == "markdown") return AsTables(summary, format == "markdown");
  if (format == "csv") return io::ToCsv(StandingsForSpreadsheet(summary.board));
  if (format == "runs-csv") return io::ToCsv(RunTable(summary.board));
  if (format == "html") return AsPage(summary);
  if (format != "json") {
    return absl::InvalidArgumentError(absl::StrCat(
        "unknown format '", format, "'; there are text, markdown, csv, runs-csv, json and html"));
  }
  SHUNT_ASSIGN_OR_RETURN(const Json json, AsJson(summary));
  return io::ToLine(json);
}

}  // namespace shunt::lab

#include "tools/lab/reports/report.h"

#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "tools/lab/results/names.h"

namespace shunt::lab {
namespace {

using io::Json;

std::string AsTables(const Summary& summary, bool as_markdown) {
  constexpr size_t kMovesEachWay = 3;
  std::vector<std::string> opening =
      summary.sweep ? summary.sweep->sentences : std::vector<std::string>();
  for (const std::string& tie : summary.sweep ? summary.sweep->ties : std::vector<std::string>())
    opening.push_back("  " + tie);
  if (!summary.filter.empty()) opening.push_back(summary.filter);
  std::string text;
  // Indented, a line is code to Markdown, and so stays text.
  for (const std::string& line : opening)
    absl::StrAppend(&text, as_markdown ? "    " : "",
                    absl::StrReplaceAll(line, {{"\n", " "}, {"\r", " "}}), "\n");
  const auto add = [&](const io::Table& table) {
    if (!table.rows.empty())
      absl::StrAppend(&text, text.empty() ? "" : "\n",
                      as_markdown ? ToMarkdown(table) : ToText(table));
  };
  add(StandingsTable(summary));
  if (summary.board.standings().empty()) text += "There are no runs.\n";
  add(ProgressTable(summary));
  for (const History& history : summary.histories) {
    if (const std::optional<int> version = summary.LatestIn(history); version && !summary.sweep)
      std::ranges::for_each(MovesTables(history, *version, kMovesEachWay), add);
  }
  add(EffectTable(summary));
  if (summary.effects.pairs.size() == 1) add(PairTable(summary, summary.effects.pairs.front()));
  for (const Grouping& grouping : summary.groups) add(GroupTable(summary, grouping));
  add(FailureTable(summary.board, summary.board.standings(), /*with_errors=*/false));
  add(WorstCaseTable(summary));
  if (summary.counts)
    absl::StrAppend(&text, "\nRuns: ", summary.counts->made, " made, ", summary.counts->reused,
                    " reused.\n");
  return text;
}

std::vector<std::string> WorstCasesOf(const Summary& summary, const Standing& row) {
  std::vector<std::string> names(row.worst_cases.size());
  std::ranges::transform(row.worst_cases, names.begin(),
                         [&](int puzzle) { return summary.board.results().cases()[puzzle].name; });
  return names;
}

Json StrategyJson(const Summary& summary, const Figures& figures, const Standing& row) {
  Json json = ToJson(StandingFields(summary, figures, row));
  const History* history = summary.HistoryOf(row.solver);
  json.update(
      {{"worst_cases", WorstCasesOf(summary, row)},
       {"failure_kinds", FailureTable(summary.board, {&row, 1}, true).json},
       {"against_leader", ToJson(row.against_leader)},
       {"against_baseline", ToJson(row.against_baseline)},
       {"against_previous",
        history != nullptr ? ToJson(*history, history->AgainstPrevious(row.solver)) : Json()},
       {"against_best",
        history != nullptr ? ToJson(*history, history->AgainstBest(row.solver)) : Json()}});
  return json;
}

// Writes a spreadsheet a row at a time. The [DATA] values and the swept parameters are its last
// columns.
class Spreadsheet {
 public:
  Spreadsheet(const Summary& summary, std::vector<std::string> columns) : summary_(summary) {
    const auto add = [&](const char* prefix, const std::string& name) {
      columns.push_back(std::ranges::count(columns, name) > 0 ? prefix + name : name);
    };
    for (const std::string& name : summary.vocabulary.of_runs) add("data_", name);
    for (const Levels& parameter : summary.parameters) add("param_", parameter.swept.name);
    text_ = io::ToCsv(std::vector<io::Cell>(columns.begin(), columns.end()));
  }

  void AddRow(std::vector<io::Cell> cells, int solver, auto data_of) {
    for (const std::string& name : summary_.vocabulary.of_runs)
      cells.emplace_back("", data_of(name));
    const io::TextFields& values = summary_.board.results().solvers()[solver].parameters;
    for (const Levels& parameter : summary_.parameters) {
      const std::string text =
          values.contains(parameter.swept.name) ? values.at(parameter.swept.name) : "";
      cells.emplace_back(text, NumberIn(text));
    }
    text_ += io::ToCsv(cells);
  }

  std::string text() && { return std::move(text_); }

 private:
  const Summary& summary_;
  std::string text_;
};

std::string StandingsCsv(const Summary& summary) {
  const std::vector<std::string> keys = {
      "spec",           "runs",        "score",        "mean_" + summary.board.objective().noun(),
      "optimal",        "bests",       "unique_bests", "failures",
      "median_seconds", "p95_seconds", "low",          "high",
      "verdict",        "worst_cases", "total",        "par2",
      "success_score"};
  Spreadsheet sheet(summary, keys);
  const Figures figures(summary.board);
  for (const Standing& row : summary.board.standings()) {
    const Interval merit = summary.board.ComparisonOf(row).value_or(Comparison()).merit;
    Json json = ToJson(StandingFields(summary, figures, row));
    json.update({{"spec", row.label},
                 {"low", merit.End(-1)},
                 {"high", merit.End(1)},
                 {"worst_cases", absl::StrJoin(WorstCasesOf(summary, row), " ")}});
    std::vector<io::Cell> cells(keys.size(), "");
    std::ranges::transform(keys, cells.begin(), [&](const std::string& key) {
      return io::Cell(json[key].is_string() ? json[key].get<std::string>() : "", json[key]);
    });
    sheet.AddRow(std::move(cells), row.solver,
                 [&](const std::string& name) { return json["data"][name]; });
  }
  return std::move(sheet).text();
}

// Gives the columns of a run from its value to its details.
std::vector<io::Cell> CellsOf(const io::Measurement& run, const Json& score) {
  const auto& [details, errors] = *run.failure;
  const std::string reason = absl::StrCat(details, errors.empty() ? "" : "; stderr: ", errors);
  return {{"", run.value},       {"", score},    run.optimal ? 1 : 0, {"", run.seconds},
          {"", run.cpu_seconds}, {"", run.work}, NameOf(run.cause),   run.failed() ? reason : ""};
}

Json MegabytesOf(const io::Measurement& run) {
  return run.peak_mb > 0 ? Json(std::round(run.peak_mb * 10.0) / 10) : Json();
}

std::string RunsCsv(const Summary& summary) {
  const Scoreboard& board = summary.board;
  const Results& results = board.results();
  const bool has_repeats = results.has_repeats();
  const bool has_memory = Figures(board).has_memory();
  std::vector<std::string> columns = {"case",        "spec",    board.objective().noun(),
                                      "score",       "optimal", "seconds",
                                      "cpu_seconds", "work",    "cause",
                                      "details"};
  if (has_repeats) columns.emplace_back("repeat");
  if (has_memory) columns.emplace_back("peak_mb");
  Spreadsheet sheet(summary, columns);
  const auto add_runs = [&](int solver, const std::string& label, int puzzle, bool is_ranked) {
    for (const io::Measurement* run : board.RunsOf(solver, puzzle)) {
      std::vector<io::Cell> cells =
          CellsOf(*run, is_ranked ? Json(board.ScaleOf(puzzle).ScoreOf(*run)) : Json());
      cells.insert(cells.begin(), {results.cases()[puzzle].name, label});
      if (has_repeats) cells.emplace_back(run->repeat + 1);
      if (has_memory) cells.emplace_back("", MegabytesOf(*run));
      sheet.AddRow(std::move(cells), solver,
                   [&](const std::string& name) { return FeatureOf({}, *run, name); });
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
  return std::move(sheet).text();
}

}  // namespace

Json ToJson(const Summary& summary) {
  const Scoreboard& board = summary.board;
  Json json = Json::object();
  if (const std::optional<Conclusion>& sweep = summary.sweep) {
    const Findings& findings = sweep->findings;
    json = {{"best", findings.best.empty() ? Json() : Json(findings.best)},
            {"beats_defaults", sweep->beats_defaults()},
            {"defaults", findings.defaults},
            {"check", ToJson(sweep->check)},
            {"ties", sweep->ties},
            {"at_range_end", findings.at_range_end},
            {"method", findings.method},
            {"runs", findings.runs},
            {"finished", findings.finished}};
  }
  if (summary.counts) json["reused"] = summary.counts->reused;
  json.update({{"objective", board.objective().name()},
               {"rank_by", NameOf(board.results().measure())},
               {"verified", board.objective().verified},
               {"cases", board.cases().size()},
               {"strategies", Json::array()},
               {"groups", Json::array()},
               {"effects", EffectsJson(summary)}});
  const Figures figures(board);
  for (const Standing& row : board.standings())
    json["strategies"].push_back(StrategyJson(summary, figures, row));
  for (const Grouping& grouping : summary.groups) {
    for (Json& bin : ToJson(grouping)) json["groups"].push_back(std::move(bin));
  }
  return json;
}

absl::StatusOr<std::string> Report(const Summary& summary, absl::string_view format) {
  if (format == "text" || format == "markdown") return AsTables(summary, format == "markdown");
  if (format == "csv") return StandingsCsv(summary);
  if (format == "runs-csv") return RunsCsv(summary);
  if (format == "html") return ToPage(summary);
  if (format == "json") return io::ToLine(ToJson(summary));
  return absl::InvalidArgumentError(absl::StrCat(
      "unknown format '", format, "'; there are text, markdown, csv, runs-csv, json and html"));
}

}  // namespace shunt::lab

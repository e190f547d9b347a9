// The tables that tell how a command has changed from version to version.

#include <cmath>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "tools/lab/reports/report.h"
#include "tools/lab/statistics/statistics.h"

namespace shunt::lab {
namespace {

std::string HeadingOfLead(const Scoreboard& board) {
  const io::Measure measure = board.results().measure();
  return measure == io::Measure::kValue ? "score differs by"
                                        : absl::StrCat("lead", UnitOfMerit(measure));
}

ReportTable MovesTable(const History& history, int version, int earlier, size_t each_way) {
  const Scoreboard& board = history.board();
  // A case that only one of the two failed comes first, since its change may have no figure.
  std::vector<std::tuple<double, double, int>> moves;
  for (const int puzzle : board.cases()) {
    const Performance now = board.PerformanceOf(version, puzzle);
    const Performance before = board.PerformanceOf(earlier, puzzle);
    const double success = now.success.mean() - before.success.mean();
    const double merit =
        now.merit.count * before.merit.count > 0 ? now.merit.mean() - before.merit.mean() : 0;
    if (now.score.count * before.score.count > 0 && (success != 0 || merit != 0))
      moves.emplace_back(success, merit, puzzle);
  }
  std::ranges::sort(moves);
  const auto first_rise = std::ranges::upper_bound(moves, std::tuple(0.0, 0.0, 0));
  const auto most = static_cast<ptrdiff_t>(each_way);
  moves.erase(moves.begin() + std::min(most, first_rise - moves.begin()),
              moves.end() - std::min(most, moves.end() - first_rise));
  ReportTable table{
      {"Cases that moved most",
       {"case", history.LabelOf(earlier), history.LabelOf(version), HeadingOfLead(board)}}};
  const int least_decimals = board.results().measure() == io::Measure::kValue ? 4 : 0;
  for (const auto& [success, merit, puzzle] : moves) {
    table.rows.push_back({board.results().cases()[puzzle].name});
    for (const int solver : {earlier, version}) {
      table.LinkTo(table.rows.back().size(), solver, puzzle, board.WorstRunOf(solver, puzzle));
      table.rows.back().push_back(ResultCell(board, *table.links.back().run));
    }
    table.rows.back().emplace_back(
        merit == 0
            ? ""
            : absl::StrFormat(
                  "%+.*f",
                  merit == std::floor(merit) ? least_decimals : DecimalsFor(merit, least_decimals),
                  merit),
        merit);
  }
  return table;
}

}  // namespace

io::Json ToJson(const History& history, const std::optional<History::Step>& step) {
  if (!step) return {};
  io::Json json = ToJson(step->comparison);
  json["label"] = history.LabelOf(step->earlier);
  return json;
}

io::Table ProgressTable(const Summary& summary) {
  io::Table table{
      "Against earlier versions",
      {"version", "against", "cases", HeadingOfLead(summary.board), "95% interval", "verdict"}};
  for (const History& history : summary.histories) {
    const std::optional<int> version = summary.LatestIn(history);
    if (!version) continue;
    for (const auto& [role, step] : {std::pair("previous", history.AgainstPrevious(*version)),
                                     std::pair("best", history.AgainstBest(*version))}) {
      if (!step) continue;
      const Interval& merit = step->comparison.merit;
      table.rows.push_back(
          {history.LabelOf(*version),
           absl::StrCat(history.LabelOf(step->earlier), " (", role, ")"),
           step->comparison.cases,
           merit.count > 0
               ? io::Cell(absl::StrFormat("%+.*f", DecimalsFor(merit), merit.mean), merit.mean)
               : "",
           {FormatInterval(merit), merit.mean},
           step->comparison.Verdict()});
    }
  }
  return table;
}

ReportTable HistoryTable(const History& history) {
  const Scoreboard& board = history.board();
  const Results::Solver& newest = board.results().solvers()[history.versions().back()];
  ReportTable table{
      {absl::StrCat("Versions of ", newest.id.series,
                    newest.has_other_judge ? ", as an earlier scorer judged them" : "")}};
  table.note = absl::StrCat("They are ranked by ", NameOf(board.results().measure()),
                            ". Each figure is over the version's own cases, and a score is against "
                            "the best\nof these versions on each.");
  if (board.results().measure() == io::Measure::kTotal)
    table.note += " A star marks a total that leaves cases out.";
  const Figures figures(board);
  const std::optional<int> best = history.best();
  for (const int version : history.versions()) {
    const Results::Solver& solver = board.results().solvers()[version];
    const io::Version& about = solver.about;
    const std::optional<History::Step> step = history.AgainstPrevious(version);
    std::string build = BuildFolderOf(solver.folder, solver.id);
    if (std::error_code error; std::filesystem::is_empty(build, error) || error) build.clear();
    if (version == best && !build.empty())
      absl::StrAppend(&table.note, "\nThe best was built in ", build,
                      ", and the others beside it.");
    const auto with = [](std::string text, const std::string& data) {
      return io::Cell(std::move(text), data.empty() ? io::Json() : io::Json(data));
    };
    io::RowFields fields = figures.Of(*board.StandingOf(version), Figures::Detail::kVersion);
    fields.insert(
        fields.begin(),
        {{"label", history.LabelOf(version), "version"},
         {"date", with(absl::StrReplaceAll(about.date.substr(0, 16), {{"T", " "}}), about.date),
          "date"},
         {"commit", with(about.commit.substr(0, 8) + (about.uncommitted ? "+" : ""), about.commit),
          "commit"}});
    fields.insert(fields.end(), {{"uncommitted", {"", about.uncommitted}},
                                 {"against_previous",
                                  {step ? step->comparison.Verdict() : "", ToJson(history, step)},
                                  "against previous"},
                                 {"best", {version == best ? "best" : "", version == best}, ""},
                                 {"comment", about.comment, "comment"},
                                 {"build_folder", build}});
    table.Add(fields);
  }
  return table;
}

std::vector<ReportTable> MovesTables(const History& history, int version, size_t each_way) {
  const std::optional<History::Step> previous = history.AgainstPrevious(version);
  const std::optional<History::Step> best = history.AgainstBest(version);
  if (!previous) return {};
  std::vector<ReportTable> tables = {MovesTable(history, version, previous->earlier, each_way)};
  if (best && best->earlier != previous->earlier)
    tables.emplace_back(MovesTable(history, version, best->earlier, each_way)).title +=
        " from the best";
  return tables;
}

}  // namespace shunt::lab

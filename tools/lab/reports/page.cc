#include "tools/lab/reports/page.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "io/display/page.h"
#include "tools/lab/reports/page_cases.h"
#include "tools/lab/reports/summary_json.h"
#include "tools/lab/reports/sweep_tables.h"
#include "tools/lab/reports/tables.h"
#include "tools/lab/reports/version_tables.h"
#include "tools/lab/results/features.h"
#include "tools/lab/results/names.h"

namespace shunt::lab {
namespace {

using io::Json;

constexpr size_t kMostSettings = 500;
constexpr size_t kMovesEachWay = 10;

Json HistoriesForPage(const Summary& summary) {
  Json list = Json::array();
  for (const History& history : summary.histories) {
    if (history.versions().size() < 2) continue;
    const Standing* newest = summary.board.StandingOf(history.versions().back());
    list.push_back(
        {{"versions", VersionsToJson(history)},
         {"table", ToJson(HistoryTable(history))},
         {"moves", ToJson(MovesTable(history, history.versions().back(), kMovesEachWay))},
         {"newest", newest != nullptr ? newest->label : ""}});
  }
  return list;
}

// `reference` names the solver among all of its folder's, even after more versions have been made.
void AddNames(const Scoreboard& board, Json& strategies) {
  const Results& results = board.results();
  const std::vector<int> all = results.CurrentSolvers();
  const std::vector<std::string> references = LabelsOf(results, all, /*always_numbered=*/true);
  for (size_t place = 0; place < strategies.size(); ++place) {
    const Standing& standing = board.standings()[place];
    const Results::Solver& solver = results.solvers()[standing.solver];
    const auto index = static_cast<size_t>(std::ranges::find(all, standing.solver) - all.begin());
    strategies[place]["reference"] = index < all.size() ? references[index] : standing.label;
    strategies[place]["short"] =
        solver.id.is_command() && !solver.parameters.empty() && standing.label == solver.spec
            ? absl::StrJoin(solver.parameters, ", ", absl::PairFormatter("="))
            : standing.label;
  }
}

}  // namespace

std::string ToPage(const Summary& summary) {
  const Scoreboard& board = summary.board;
  const std::vector<std::string> features =
      Vocabulary::Of(board.results(), board.selection()).features;
  Json json = ToJson(summary);
  Json& strategies = json["strategies"];
  if (strategies.size() > kMostSettings)
    strategies.erase(strategies.begin() + kMostSettings, strategies.end());
  AddNames(board, strategies);
  json.update({{"sentences", summary.sweep ? summary.sweep->sentences : std::vector<std::string>()},
               {"filter", FilterNote(summary)},
               {"scoreboard", ToJson(summary.sweep ? ShortlistTable(summary, kMostSettings)
                                                   : StandingsTable(summary))},
               {"progress", ToJson(ProgressTable(summary))},
               {"histories", HistoriesForPage(summary)},
               {"failures", ToJson(FailureTable(summary, /*with_errors=*/true))},
               {"worst", ToJson(WorstCaseTable(summary))},
               {"changes", ToJson(EffectTable(summary))},
               {"asked", Json::array()},
               {"features", Json::array()}});
  for (const Grouping& grouping : summary.groups)
    json["asked"].push_back(ToJson(GroupTable(summary, grouping)));
  for (const std::string& name : features) {
    if (const Grouping grouping = GroupByFeature(board, summary.Leaders(), name);
        grouping.bins.size() > 1 && !summary.sweep)
      json["features"].push_back(ToJson(GroupTable(summary, grouping)));
  }
  return io::ReportPage(summary.title,
                        absl::StrCat("{\"summary\":", io::ToLine(json),
                                     ",\"cases\":", CasesForPage(summary, features), "}"));
}

}  // namespace shunt::lab

// Gathers the data of a report's page, which io/pages/report.js and runs.js describe.

#include "io/display/page.h"

#include <cmath>
#include <filesystem>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "tools/lab/reports/report.h"
#include "tools/lab/results/names.h"

namespace shunt::lab {
namespace {

using io::Json;

constexpr size_t kMostSettings = 500;
constexpr size_t kMovesEachWay = 100;
constexpr size_t kRowBytes = 5'500'000;
constexpr size_t kMostRuns = 250'000;
constexpr size_t kReplayBytes = 1'500'000;
constexpr size_t kMostReplays = 400;
constexpr size_t kFailureBytes = 1'000'000;
constexpr size_t kPictureBytes = 60'000'000;

std::string Brief(double number, int digits) { return absl::StrFormat("%.*g", digits, number); }

// Holds the replays, pictures and failures of as many runs as there is room for, in the order in
// which they are added. The runs that a table links to come first, and then the worst.
class RunList {
 public:
  explicit RunList(const Summary& summary) : summary_(summary), board_(summary.board) {}

  // Returns the table, with the solver and the case after each linked cell.
  Json Linked(const ReportTable& table) {
    Json json = ToJson(table);
    for (const auto& [row, column, solver, puzzle, run] : table.links) {
      json["rows"][row][column].push_back({solver, board_.results().cases()[puzzle].name});
      Add(solver, puzzle, run, /*even_if_bare=*/true);
    }
    return json;
  }

  // The cases are built as text, since a tree of them all would take ten times the memory.
  std::string CasesJson() {
    const std::vector<int>& all = board_.cases();
    const std::span shown =
        summary_.Leaders(std::min(summary_.sweep ? kLeaders : 4 * kLeaders,
                                  std::max<size_t>(kMostRuns / (all.size() + 1), 2)));
    std::vector<std::pair<double, size_t>> worst_first;  // Each has a score and a place.
    for (const int puzzle : all) {
      double least = 1;
      for (const Standing& standing : shown)
        least = std::min(
            least, board_.PerformanceOf(standing.solver, puzzle).score.MeanIfAny().value_or(1));
      worst_first.emplace_back(least, worst_first.size());
    }
    std::ranges::sort(worst_first);
    std::map<size_t, std::string> rows;
    for (size_t bytes = 0; const auto& [score, place] : worst_first) {
      rows[place] = RowOf(all[place], shown);
      bytes += io::BytesInPage(rows[place]) + 1;
      if (bytes > kRowBytes) break;
    }
    worst_first.resize(rows.size());
    // A command's latest version has the first claim on the room that is left.
    for (const History& history : summary_.histories) {
      const int newest = history.versions().back();
      for (size_t index = 0; board_.StandingOf(newest) != nullptr && index < rows.size(); ++index)
        Add(newest, all[worst_first[index].second],
            board_.WorstRunOf(newest, all[worst_first[index].second]));
    }
    for (const auto& [score, place] : worst_first) {
      for (const Standing& standing : shown)
        Add(standing.solver, all[place], board_.WorstRunOf(standing.solver, all[place]));
    }
    const auto second = [](std::string* text, const auto& entry) { text->append(entry.second); };
    return absl::StrCat("{\"features\":", io::ToLine(summary_.vocabulary.features),
                        ",\"folders\":", io::ToLine(folders_), ",\"shown\":", shown.size(),
                        ",\"rows\":[", absl::StrJoin(rows, ",", second), "],\"runs\":[",
                        absl::StrJoin(runs_, ",", second), "]}");
  }

 private:
  // Returns the place among the folders of the one that kept the run's outputs, or -1.
  ptrdiff_t FolderOf(const io::Measurement& run) {
    if (!run.kept.file) return -1;
    const std::string folder = std::filesystem::path(*run.kept.file).parent_path();
    if (std::ranges::count(folders_, folder) == 0) folders_.push_back(folder);
    return std::ranges::find(folders_, folder) - folders_.begin();
  }

  std::string RowOf(int puzzle, std::span<const Standing> shown) {
    const io::CaseRecord& record = board_.results().cases()[puzzle];
    std::string row = "[" + io::ToLine(record.name);
    row.pop_back();
    for (const std::string& name : summary_.vocabulary.features) {
      const std::optional<double> value = FeatureOf(record, {}, name);
      absl::StrAppend(
          &row, ",",
          value && std::isfinite(*value) ? Brief(*value, std::abs(*value) < 1 ? 4 : 15) : "null");
    }
    absl::StrAppend(&row, ",", FigureCell(board_, board_.ScaleOf(puzzle).best()).data.dump());
    for (const Standing& standing : shown) {
      const io::Measurement* run = board_.WorstRunOf(standing.solver, puzzle);
      row +=
          run == nullptr
              ? ",null,0,0,0,-1"
              : absl::StrCat(",", ResultOf(*run).dump(), ",",
                             Brief(100 * (1 - board_.ScaleOf(puzzle).ScoreOf(*run)), 3), ",",
                             Brief(1e3 * run->seconds, 3), ",", run->repeat, ",", FolderOf(*run));
    }
    return row + "]";
  }

  [[nodiscard]] Json ResultOf(const io::Measurement& run) const {
    return run.failed() ? Json(NameOf(run.cause)) : ResultCell(board_, run).data;
  }

  void Add(int solver, int puzzle, const io::Measurement* run, bool even_if_bare = false) {
    if (run == nullptr || !run->kept.file || runs_.contains({solver, puzzle})) return;
    const io::CaseRecord& record = board_.results().cases()[puzzle];
    const std::string parts = FailureOf(*run) + ReplayFor(*run, record) + PictureOf(*run);
    if (parts.empty() && !even_if_bare) return;
    std::string& text = runs_[{solver, puzzle}] = io::ToLine({{"solver", solver},
                                                              {"case", record.name},
                                                              {"result", ResultOf(*run)},
                                                              {"repeat", run->repeat},
                                                              {"folder", FolderOf(*run)}});
    text.insert(text.rfind('}'), parts);
  }

  // Each of these gives a field of the run's object, or nothing.
  std::string FailureOf(const io::Measurement& run) {
    if (!run.failed() || failure_bytes_ >= kFailureBytes) return "";
    std::string field =
        ",\"failure\":" + io::ToLine(Json::array({run.failure->details, run.failure->errors}));
    failure_bytes_ += io::BytesInPage(field) + 200;
    return field;
  }

  std::string ReplayFor(const io::Measurement& run, const io::CaseRecord& record) {
    if (!board_.objective().counts_moves() ||
        !(run.value || run.cause == io::Cause::kWrongAnswer) || replays_ >= kMostReplays ||
        replay_bytes_ >= kReplayBytes || run.kept.answer_bytes() == 0 ||
        run.kept.answer_bytes() > kReplayBytes / 4) {
      return "";
    }
    ++replays_;
    const absl::StatusOr<io::RunFolder> folder = io::RunFolder::Open(folders_[FolderOf(run)]);
    const absl::StatusOr<io::Outputs> outputs = run.kept.Read();
    if (!folder.ok() || !outputs.ok()) return "";
    const absl::StatusOr<io::Replay> replay = ReplayOf(record, *folder, outputs->answer);
    std::string field = replay.ok() ? ",\"replay\":" + ToJsonText(*replay) : "";
    replay_bytes_ += field.size();
    return field;
  }

  std::string PictureOf(const io::Measurement& run) {
    if (run.kept.picture_bytes() == 0 || picture_bytes_ + run.kept.picture_bytes() > kPictureBytes)
      return "";
    const absl::StatusOr<io::Outputs> outputs = run.kept.Read();
    if (!outputs.ok()) return "";
    std::string field =
        ",\"picture\":" +
        io::ToLine(Json::array({outputs->picture_name, absl::Base64Escape(outputs->picture)}));
    picture_bytes_ += field.size();
    return field;
  }

  const Summary& summary_;
  const Scoreboard& board_;
  std::vector<std::string> folders_;
  std::map<std::pair<int, int>, std::string> runs_;  // By solver and case.
  size_t replays_ = 0;
  size_t replay_bytes_ = 0;
  size_t failure_bytes_ = 0;
  size_t picture_bytes_ = 0;
};

}  // namespace

std::string ToPage(const Summary& summary) {
  const Scoreboard& board = summary.board;
  const Results& results = board.results();
  RunList runs(summary);
  Json json = ToJson(summary);
  Json& strategies = json["strategies"];
  if (strategies.size() > kMostSettings)
    strategies.erase(strategies.begin() + kMostSettings, strategies.end());
  for (size_t place = 0; place < strategies.size(); ++place)
    strategies[place]["solver"] = board.standings()[place].solver;
  // A reference names a solver among all of its folder's, even after more versions have been made.
  const std::vector<int> all = results.CurrentSolvers();
  std::map<std::string, std::string> references;
  for (size_t place = 0; std::string & label : LabelsOf(results, all, /*always_numbered=*/true))
    references[absl::StrCat(all[place++])] = std::move(label);
  json.update(
      {{"references", references},
       {"has_repeats", results.has_repeats()},
       {"sentences", summary.sweep ? summary.sweep->sentences : std::vector<std::string>()},
       {"filter", summary.filter},
       {"scoreboard", ToJson(StandingsTable(summary, kMostSettings))},
       {"progress", ToJson(ProgressTable(summary))},
       {"worst", runs.Linked(WorstCaseTable(summary))},
       {"failures", runs.Linked(FailureTable(board, board.standings(), /*with_errors=*/true))},
       {"changes", ToJson(EffectTable(summary))}});
  for (const char* list : {"histories", "asked", "features"}) json[list] = Json::array();
  for (const History& history : summary.histories) {
    if (history.versions().size() < 2) continue;
    const ReportTable versions = HistoryTable(history);
    Json moves = Json::array();
    for (const ReportTable& table : MovesTables(history, history.versions().back(), kMovesEachWay))
      moves.push_back(runs.Linked(table));
    json["histories"].push_back(
        {{"versions", versions.json}, {"table", ToJson(versions)}, {"moves", moves}});
  }
  for (const Grouping& grouping : summary.groups)
    json["asked"].push_back(ToJson(GroupTable(summary, grouping)));
  for (const std::string& name :
       summary.sweep ? std::vector<std::string>() : summary.vocabulary.features) {
    if (const Grouping grouping = GroupByFeature(board, summary.Leaders(), name);
        grouping.bins.size() > 1)
      json["features"].push_back(ToJson(grouping));
  }
  return io::ReportPage(summary.title, absl::StrCat("{\"summary\":", io::ToLine(json),
                                                    ",\"cases\":", runs.CasesJson(), "}"));
}

}  // namespace shunt::lab

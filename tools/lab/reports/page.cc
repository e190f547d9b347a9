#include "tools/lab/reports/page.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "io/display/page.h"
#include "tools/lab/reports/summary_json.h"
#include "tools/lab/reports/sweep_tables.h"
#include "tools/lab/reports/tables.h"
#include "tools/lab/results/features.h"
#include "tools/lab/results/stored_run.h"

namespace shunt::lab {
namespace {

using io::Json;

constexpr size_t kCaseBytes = 6'500'000;
constexpr size_t kFilmBytes = 1'500'000;
constexpr size_t kMostFilms = 400;
constexpr size_t kMostRuns = 250'000;
constexpr size_t kMostSettings = 500;

// Each cell is its text, and its number or null.
Json ForPage(const io::Table& table) {
  Json rows = Json::array();
  for (const std::vector<io::Cell>& row : table.rows) {
    Json& cells = rows.emplace_back(Json::array());
    for (const io::Cell& cell : row)
      cells.push_back(Json::array({cell.text, io::OrNull(cell.number)}));
  }
  return {{"title", table.title}, {"columns", table.columns}, {"rows", rows}, {"note", table.note}};
}

std::string Brief(double number, int digits) { return absl::StrFormat("%.*g", digits, number); }

std::string FolderOf(const io::Measurement& run) {
  return run.kept.file ? std::filesystem::path(*run.kept.file).parent_path().string() : "";
}

// The cases as rows of text, since a tree of them all would take ten times the memory, and the
// films of as many of their runs as there is room for. Both are taken worst first.
class CaseList {
 public:
  explicit CaseList(const Summary& summary)
      : summary_(summary),
        board_(summary.board),
        shown_(Leaders(board_).first(std::min(
            Leaders(board_).size(), std::max<size_t>(kMostRuns / (board_.cases().size() + 1), 2)))),
        features_(Vocabulary::Of(board_.results(), board_.selection()).features) {}

  [[nodiscard]] const std::vector<std::string>& features() const { return features_; }

  std::string ToText() && {
    for (const Standing& standing : summary_.Examined()) {
      for (const int puzzle : standing.worst_cases) AddFilm(standing, puzzle);
    }
    for (const Standing& standing : board_.standings()) {
      for (const FailureKind& kind : summary_.failures.at(standing.solver))
        AddFilm(standing, kind.puzzle);
    }
    std::map<int, std::string> rows;  // By place among the cases.
    for (size_t bytes = 0; const int place : WorstFirst()) {
      const int puzzle = board_.cases()[place];
      bytes += io::BytesInPage(rows[place] = RowOf(puzzle)) + 1;
      for (const Standing& standing : shown_) AddFilm(standing, puzzle);
      if (bytes > kCaseBytes) break;
    }
    const auto second = [](std::string* text, const auto& entry) { text->append(entry.second); };
    std::erase_if(films_, [](const auto& film) { return film.second.empty(); });
    return absl::StrCat("{\"features\":", io::ToLine(features_), ",\"shown\":", shown_.size(),
                        ",\"rows\":[", absl::StrJoin(rows, ",", second), "],\"films\":[",
                        absl::StrJoin(films_, ",", second), "]}");
  }

 private:
  // Of repeats, the one that went worst.
  [[nodiscard]] const io::Measurement* RunOf(const Standing& standing, int puzzle) const {
    const Results::Runs runs = board_.RunsOf(standing.solver, puzzle);
    if (runs.empty()) return nullptr;
    return std::ranges::min(
        runs, {}, [&](const io::Measurement* run) { return board_.ScoreOf(*run, puzzle); });
  }

  [[nodiscard]] std::vector<int> WorstFirst() const {
    std::vector<std::pair<double, int>> scores;
    for (const int puzzle : board_.cases()) {
      double least = 1;
      for (const Standing& standing : shown_)
        least = std::min(least, board_.ScoreOf(standing.solver, puzzle).value_or(1));
      scores.emplace_back(least, scores.size());
    }
    std::ranges::sort(scores);
    std::vector<int> places(scores.size());
    std::ranges::transform(scores, places.begin(), &std::pair<double, int>::second);
    return places;
  }

  // The name, the features and the best; then each solver's value or cause, gap and milliseconds.
  [[nodiscard]] std::string RowOf(int puzzle) const {
    const io::CaseRecord& record = board_.results().cases()[puzzle];
    const auto text = [](const Json& json) {
      return std::string(absl::StripSuffix(io::ToLine(json), "\n"));
    };
    std::vector<std::string> cells = {text(record.name)};
    for (const std::string& name : features_) {
      const std::optional<double> value = FeatureOf(record, name);
      cells.push_back(value && std::isfinite(*value) ? Brief(*value, std::abs(*value) < 1 ? 4 : 9)
                                                     : "null");
    }
    cells.push_back(text(io::ValueToJson(board_.best(puzzle))));
    for (const Standing& standing : shown_) {
      const io::Measurement* run = RunOf(standing, puzzle);
      if (run == nullptr) {
        cells.emplace_back("null,0,0");
        continue;
      }
      const std::optional<double> value = board_.MeanValue(standing.solver, puzzle);
      cells.push_back(
          absl::StrCat(text(run->value ? io::ValueToJson(value) : Json(run->cause)), ",",
                       Brief(100 * (1 - board_.ScoreOf(standing.solver, puzzle).value_or(0)), 3),
                       ",", Brief(1e3 * run->seconds, 3)));
    }
    return absl::StrCat("[", absl::StrJoin(cells, ","), "]");
  }

  void AddFilm(const Standing& standing, int puzzle) {
    if (!board_.objective().counts_moves() || films_.size() >= kMostFilms ||
        film_bytes_ >= kFilmBytes)
      return;
    const io::Measurement* run = RunOf(standing, puzzle);
    if (run == nullptr || run->kept.answer_bytes == 0 || run->kept.answer_bytes > kFilmBytes / 4)
      return;
    const auto [entry, is_new] = films_.try_emplace({standing.solver, puzzle});
    const absl::StatusOr<io::RunFolder> folder = io::RunFolder::Open(FolderOf(*run));
    const absl::StatusOr<io::Outputs> outputs = run->kept.Read();
    if (!is_new || !folder.ok() || !outputs.ok()) return;
    const io::CaseRecord& record = board_.results().cases()[puzzle];
    const absl::StatusOr<io::Film> film = FilmOf(record, *folder, outputs->answer);
    if (!film.ok()) return;
    entry->second = absl::StrCat("[", io::ToLine(standing.label), ",", io::ToLine(record.name), ",",
                                 ToJsonText(*film), "]");
    film_bytes_ += entry->second.size();
  }

  const Summary& summary_;
  const Scoreboard& board_;
  std::span<const Standing> shown_;
  std::vector<std::string> features_;
  std::map<std::pair<int, int>, std::string> films_;  // Empty for one that could not be made.
  size_t film_bytes_ = 0;
};

// Where `shunt show` finds its runs, or nothing if they were not kept.
std::string FolderOf(const Scoreboard& board, const Standing& standing) {
  for (const int puzzle : board.cases()) {
    for (const io::Measurement* run : board.RunsOf(standing.solver, puzzle)) {
      if (run->kept.file) return FolderOf(*run);
    }
  }
  return "";
}

}  // namespace

std::string ToPage(const Summary& summary) {
  const Scoreboard& board = summary.board;
  CaseList cases(summary);
  Json json = ToJson(summary);
  Json& strategies = json["strategies"];
  if (strategies.size() > kMostSettings)
    strategies.erase(strategies.begin() + kMostSettings, strategies.end());
  for (size_t place = 0; place < strategies.size(); ++place)
    strategies[place]["folder"] = FolderOf(board, board.standings()[place]);
  json["sentences"] = summary.sweep ? summary.sweep->sentences : std::vector<std::string>();
  json["filter"] = FilterNote(summary);
  json["scoreboard"] =
      ForPage(summary.sweep ? ShortlistTable(summary, kMostSettings) : StandingsTable(board));
  json["failures"] = ForPage(FailureTable(summary, /*with_errors=*/true));
  json["worst"] = ForPage(WorstCaseTable(summary));
  json["changes"] = ForPage(EffectTable(summary));
  json["asked"] = json["features"] = Json::array();
  for (const auto& [name, table] : summary.groups) json["asked"].push_back(ForPage(table));
  for (const std::string& name : cases.features()) {
    if (const io::Table table = GroupTable(board, name); table.columns.size() > 2 && !summary.sweep)
      json["features"].push_back(ForPage(table));
  }
  return io::ReportPage(summary.title, absl::StrCat("{\"summary\":", io::ToLine(json),
                                                    ",\"cases\":", std::move(cases).ToText(), "}"));
}

}  // namespace shunt::lab

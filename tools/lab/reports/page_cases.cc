#include "tools/lab/reports/page_cases.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <utility>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "io/display/page.h"
#include "io/json.h"
#include "tools/lab/results/features.h"
#include "tools/lab/results/stored_run.h"

namespace shunt::lab {
namespace {

using io::Json;

constexpr size_t kRowBytes = 5'500'000;
constexpr size_t kMostRuns = 250'000;
constexpr size_t kFilmBytes = 1'500'000;
constexpr size_t kMostFilms = 400;
constexpr size_t kFailureBytes = 1'000'000;
constexpr size_t kPictureBytes = 60'000'000;

std::string Brief(double number, int digits) { return absl::StrFormat("%.*g", digits, number); }
std::string TextOf(const Json& json) {
  return std::string(absl::StripSuffix(io::ToLine(json), "\n"));
}

// It is built as text, since a tree of all the cases would take ten times the memory.
class CaseList {
 public:
  CaseList(const Summary& summary, std::span<const std::string> features)
      : summary_(summary),
        board_(summary.board),
        features_(features),
        shown_(
            std::span(board_.standings())
                .first(std::min({board_.standings().size(), summary.sweep ? kLeaders : 4 * kLeaders,
                                 std::max<size_t>(kMostRuns / (board_.cases().size() + 1), 2)}))) {}

  std::string ToText() && {
    for (const Standing& standing : summary_.Examined()) {
      for (const int puzzle : standing.worst_cases) AddRun(standing, puzzle);
    }
    for (const Standing& standing : board_.standings()) {
      for (const FailureKind& kind : summary_.failures.at(standing.solver))
        AddRun(standing, kind.puzzle);
    }
    std::map<int, std::string> rows;  // By place among the cases.
    std::vector<int> cases;
    for (size_t bytes = 0; const int place : WorstFirst()) {
      bytes += io::BytesInPage(rows[place] = RowOf(cases.emplace_back(board_.cases()[place]))) + 1;
      if (bytes > kRowBytes) break;
    }
    // A command's latest version has the first claim on the room.
    for (const History& history : summary_.histories) {
      const Standing* newest = board_.StandingOf(history.versions().back());
      for (const int puzzle : std::span(cases).first(newest != nullptr ? cases.size() : 0))
        AddRun(*newest, puzzle);
    }
    for (const int puzzle : cases) {
      for (const Standing& standing : shown_) AddRun(standing, puzzle);
    }
    const auto second = [](std::string* text, const auto& entry) { text->append(entry.second); };
    return absl::StrCat("{\"features\":", TextOf(features_), ",\"folders\":", TextOf(folders_),
                        ",\"shown\":", shown_.size(), ",\"rows\":[",
                        absl::StrJoin(rows, ",", second), "],\"runs\":[",
                        absl::StrJoin(runs_, ",", second), "]}");
  }

 private:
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

  // The place among the folders of the one that kept the run's outputs, or -1.
  ptrdiff_t FolderOf(const io::Measurement& run) {
    if (!run.kept.file) return -1;
    const std::string folder = std::filesystem::path(*run.kept.file).parent_path();
    if (std::ranges::count(folders_, folder) == 0) folders_.push_back(folder);
    return std::ranges::find(folders_, folder) - folders_.begin();
  }

  std::string RowOf(int puzzle) {
    const io::CaseRecord& record = board_.results().cases()[puzzle];
    std::vector<std::string> cells = {TextOf(record.name)};
    for (const std::string& name : features_) {
      const std::optional<double> value = FeatureOf(record, name);
      cells.push_back(value && std::isfinite(*value) ? Brief(*value, std::abs(*value) < 1 ? 4 : 9)
                                                     : "null");
    }
    cells.push_back(TextOf(io::ValueToJson(board_.best(puzzle))));
    for (const Standing& standing : shown_) {
      const io::Measurement* run = board_.WorstRunOf(standing.solver, puzzle);
      cells.push_back(
          run == nullptr
              ? "null,0,0,0,-1"
              : absl::StrCat(
                    TextOf(run->value ? io::ValueToJson(run->value) : Json(NameOf(run->cause))),
                    ",", Brief(100 * (1 - board_.ScoreOf(*run, puzzle)), 3), ",",
                    Brief(1e3 * run->seconds, 3), ",", run->repeat, ",", FolderOf(*run)));
    }
    return absl::StrCat("[", absl::StrJoin(cells, ","), "]");
  }

  void AddRun(const Standing& standing, int puzzle) {
    const io::Measurement* run = board_.WorstRunOf(standing.solver, puzzle);
    if (run == nullptr || !run->kept.file || runs_.contains({standing.solver, puzzle})) return;
    const io::CaseRecord& record = board_.results().cases()[puzzle];
    const std::string parts = FailureOf(*run) + FilmFor(*run, record) + PictureOf(*run);
    if (parts.empty()) return;
    runs_[{standing.solver, puzzle}] =
        absl::StrCat("{\"label\":", TextOf(standing.label), ",\"case\":", TextOf(record.name),
                     ",\"repeat\":", run->repeat, ",\"folder\":", FolderOf(*run), parts, "}");
  }

  // These give a field of the run's object, or nothing.
  std::string FailureOf(const io::Measurement& run) {
    if (run.value || failure_bytes_ >= kFailureBytes) return "";
    std::string field =
        ",\"failure\":" + TextOf({NameOf(run.cause), run.failure->details, run.failure->errors});
    failure_bytes_ += io::BytesInPage(field) + 200;
    return field;
  }

  std::string FilmFor(const io::Measurement& run, const io::CaseRecord& record) {
    if (!board_.objective().counts_moves() ||
        !(run.value || run.cause == io::Cause::kWrongAnswer) || films_ >= kMostFilms ||
        film_bytes_ >= kFilmBytes || run.kept.answer_bytes() == 0 ||
        run.kept.answer_bytes() > kFilmBytes / 4) {
      return "";
    }
    ++films_;
    const absl::StatusOr<io::RunFolder> folder = io::RunFolder::Open(folders_[FolderOf(run)]);
    const absl::StatusOr<io::Outputs> outputs = run.kept.Read();
    if (!folder.ok() || !outputs.ok()) return "";
    const absl::StatusOr<io::Replay> film = FilmOf(record, *folder, outputs->answer);
    std::string field = film.ok() ? ",\"film\":" + ToJsonText(*film) : "";
    film_bytes_ += field.size();
    return field;
  }

  std::string PictureOf(const io::Measurement& run) {
    if (run.kept.picture_bytes() == 0 || picture_bytes_ + run.kept.picture_bytes() > kPictureBytes)
      return "";
    const absl::StatusOr<io::Outputs> outputs = run.kept.Read();
    if (!outputs.ok()) return "";
    std::string field =
        ",\"picture\":" +
        TextOf(Json::array({outputs->picture_name, absl::Base64Escape(outputs->picture)}));
    picture_bytes_ += field.size();
    return field;
  }

  const Summary& summary_;
  const Scoreboard& board_;
  std::span<const std::string> features_;
  std::span<const Standing> shown_;
  std::vector<std::string> folders_;
  std::map<std::pair<int, int>, std::string> runs_;  // By solver and case.
  size_t films_ = 0;
  size_t film_bytes_ = 0;
  size_t failure_bytes_ = 0;
  size_t picture_bytes_ = 0;
};

}  // namespace

std::string CasesForPage(const Summary& summary, std::span<const std::string> features) {
  return CaseList(summary, features).ToText();
}

}  // namespace shunt::lab

// Lays out an experiment's summary. Each table is described once, and all formats are made from
// that.

#pragma once

#include "io/display/table.h"
#include "tools/lab/reports/summary.h"

namespace shunt::lab {

// `format` is text, markdown, csv, runs-csv, json or html.
absl::StatusOr<std::string> Report(const Summary& summary, absl::string_view format);
// docs/lab.md lists the fields.
io::Json ToJson(const Summary& summary);
// The page stays under 10 MB, apart from a scorer's pictures. io/pages/report.js draws it.
std::string ToPage(const Summary& summary);

// A table in which some cells stand for runs, which a page can open.
struct ReportTable : io::Table {
  struct Link {
    size_t row;
    size_t column;
    int solver;
    int puzzle;
    const io::Measurement* run;
  };

  void Add(const io::RowFields& fields) {
    AddRow(fields, *this);
    json.push_back(ToJson(fields));
  }
  // Links a cell of the last row.
  void LinkTo(size_t column, int solver, int puzzle, const io::Measurement* run) {
    links.push_back({rows.size() - 1, column, solver, puzzle, run});
  }

  std::vector<Link> links;
  io::Json json = io::Json::array();  // The rows, for programs.
};

// Describes the rows of one scoreboard, with the decimals that tell its leading solvers apart.
class Figures {
 public:
  // Tables of many versions or settings have fewer columns.
  enum class Detail : uint8_t { kSetting, kVersion, kFull };

  explicit Figures(const Scoreboard& board);

  [[nodiscard]] io::RowFields Of(const Standing& row, Detail detail) const;
  [[nodiscard]] io::Cell ScoreCell(std::optional<double> score) const;
  // Says how the solvers are ranked, and what the columns mean.
  [[nodiscard]] std::string Note() const;
  [[nodiscard]] bool has_memory() const { return has_memory_; }

 private:
  const Scoreboard& board_;
  int score_decimals_ = 4;
  int value_decimals_ = 2;
  bool has_failures_ = false;
  bool has_values_ = false;
  bool has_memory_ = false;
};

inline std::optional<std::string> HeadingIf(bool is_shown, std::string heading) {
  return is_shown ? std::optional(std::move(heading)) : std::nullopt;
}
io::Cell NumberCell(std::optional<double> number, int decimals = 4);
// Gives a value or seconds, as the measure has it.
io::Cell FigureCell(const Scoreboard& board, std::optional<double> figure);
// Gives the run's figure, or the cause of its failure.
io::Cell ResultCell(const Scoreboard& board, const io::Measurement& run);
std::string MoreNote(size_t count, absl::string_view what);
io::Json ToJson(const std::optional<Comparison>& comparison);
io::Json ToJson(const History& history, const std::optional<History::Step>& step);
io::Json ToJson(const Grouping& grouping);

// A sweep shows at most `most` settings: the best, the defaults, the ties and the most promising.
io::Table StandingsTable(const Summary& summary, size_t most = kLeaders);
io::RowFields StandingFields(const Summary& summary, const Figures& figures, const Standing& row);
io::Table GroupTable(const Summary& summary, const Grouping& grouping);
ReportTable FailureTable(const Scoreboard& board, std::span<const Standing> standings,
                         bool with_errors);
ReportTable WorstCaseTable(const Summary& summary);

// Sets each command's latest version against its previous one and its best one.
io::Table ProgressTable(const Summary& summary);
ReportTable HistoryTable(const History& history);
// Lists the cases that fell and rose most from the previous version, and from the best if that is
// another.
std::vector<ReportTable> MovesTables(const History& history, int version, size_t each_way);

ReportTable EffectTable(const Summary& summary);
io::Table PairTable(const Summary& summary, const PairEffects& pair);
io::Json EffectsJson(const Summary& summary);

}  // namespace shunt::lab

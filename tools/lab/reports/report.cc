#include "tools/lab/reports/report.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "tools/lab/reports/page.h"
#include "tools/lab/reports/summary_json.h"
#include "tools/lab/reports/sweep_tables.h"
#include "tools/lab/reports/tables.h"
#include "tools/lab/reports/version_tables.h"

namespace shunt::lab {
namespace {

std::string Opening(const Summary& summary, bool as_markdown) {
  std::vector<std::string> lines;
  if (summary.sweep) {
    lines = summary.sweep->sentences;
    for (const std::string& tie : summary.sweep->ties) lines.push_back("  " + tie);
  }
  if (!summary.filter.empty()) lines.push_back(FilterNote(summary));
  std::string text;
  // Indented, it is code to Markdown, and so stays text.
  for (const std::string& line : lines)
    absl::StrAppend(&text, as_markdown ? "    " : "",
                    absl::StrReplaceAll(line, {{"\n", " "}, {"\r", " "}}), "\n");
  return text;
}

std::string AsTables(const Summary& summary, bool as_markdown) {
  constexpr size_t kMovesEachWay = 3;
  std::vector<io::Table> tables = {ProgressTable(summary)};
  for (const History& history : summary.histories) {
    if (const std::optional<int> version = summary.LatestIn(history))
      tables.push_back(MovesTable(history, *version, kMovesEachWay));
  }
  tables.push_back(EffectTable(summary));
  if (summary.effects.pairs.size() == 1)
    tables.push_back(PairTable(summary, summary.effects.pairs.front()));
  for (const Grouping& grouping : summary.groups) tables.push_back(GroupTable(summary, grouping));
  tables.push_back(FailureTable(summary, /*with_errors=*/false));
  tables.push_back(WorstCaseTable(summary));
  std::erase_if(tables, [](const io::Table& table) { return table.rows.empty(); });
  tables.insert(tables.begin(),
                summary.sweep ? ShortlistTable(summary, kLeaders) : StandingsTable(summary));

  std::vector<std::string> parts = {Opening(summary, as_markdown)};
  for (const io::Table& table : tables)
    parts.push_back(as_markdown ? ToMarkdown(table) : ToText(table));
  if (const std::optional<RunCounts>& counts = summary.counts)
    parts.push_back(absl::StrCat("Runs: ", counts->made, " made, ", counts->reused, " reused.\n"));
  std::erase(parts, "");
  return absl::StrJoin(parts, "\n");
}

}  // namespace

absl::StatusOr<std::string> Report(const Summary& summary, absl::string_view format) {
  if (format == "text" || format == "markdown") return AsTables(summary, format == "markdown");
  if (format == "csv") return io::ToCsv(StandingsForSpreadsheet(summary));
  if (format == "runs-csv") return io::ToCsv(RunTable(summary));
  if (format == "html") return ToPage(summary);
  if (format == "json") return io::ToLine(ToJson(summary));
  return absl::InvalidArgumentError(absl::StrCat(
      "unknown format '", format, "'; there are text, markdown, csv, runs-csv, json and html"));
}

}  // namespace shunt::lab

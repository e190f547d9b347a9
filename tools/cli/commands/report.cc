#include "tools/lab/reports/report.h"

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "engine/search/status_macros.h"
#include "io/files.h"
#include "io/stored/best_known.h"
#include "io/writing.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/flags/experiment_flags.h"
#include "tools/cli/flags/shared_flags.h"

namespace shunt::cli {
namespace {

class Report final : public Command {
 public:
  Help help() const override {
    return {"report", "Rebuild the tables from run folders, as text, data or a web page.",
            "  shunt report runs --group-by size\n"
            "  shunt report runs more-runs -o report.html"};
  }

  void Declare(Flags& flags) override {
    flags.Values("folders", "DIR", folders_, "Run folders, from compare or sweep.");
    flags.Value("-o,--output", "FILE", output_,
                "Its ending gives the format: .md, .csv, .json or .html.");
    flags.Value("--format", "text|markdown|csv|runs-csv|json|html", format_,
                "The format, whatever the ending. runs-csv has a row for each run.");
    view_.Declare(flags, "Measure the others against this strategy, not the leader.");
  }

  absl::StatusOr<Exit> Run() override {
    TakeBackFolders(view_.where);
    TakeBackFolders(view_.group_by);
    if (folders_.empty())
      return absl::InvalidArgumentError("name a run folder (see 'shunt report --help')");
    SHUNT_RETURN_IF_ERROR(CheckOutput());
    lab::Results results;
    SHUNT_ASSIGN_OR_RETURN(lab::Selection selection, LoadFolders(folders_, results, LogWarning));
    std::optional<lab::Findings> sweep;
    if (folders_.size() == 1) {
      SHUNT_ASSIGN_OR_RETURN(sweep, LoadConclusion(folders_.front(), results, selection));
    }
    if (!view_.baseline.empty()) {
      SHUNT_ASSIGN_OR_RETURN(selection.baseline,
                             results.FindSolver(view_.baseline, selection.solvers));
    }
    // A list of runs has them all, and another baseline makes a sweep a comparison.
    if (Format() == "runs-csv" || !view_.baseline.empty()) sweep.reset();
    if (sweep) selection = sweep->search;
    io::BestKnown known;
    if (!view_.best_known.empty()) {
      SHUNT_ASSIGN_OR_RETURN(known, io::ReadBestKnown(view_.best_known, results.objective()));
    }
    SHUNT_ASSIGN_OR_RETURN(
        lab::Summary summary,
        lab::Summary::Of(results, {std::move(selection), sweep ? &*sweep : nullptr, view_.where,
                                   view_.group_by, std::move(known)}));
    summary.title = absl::StrJoin(folders_, ", ");
    SHUNT_ASSIGN_OR_RETURN(const std::string report, lab::Report(summary, Format()));
    SHUNT_RETURN_IF_ERROR(io::WriteFile(output_, report));
    return Exit::kDone;
  }

 private:
  // A flag with a list takes every word after it, as in `--group-by size runs`.
  void TakeBackFolders(std::vector<std::string>& list) {
    const auto is_value = [&list](const std::string& word) {
      std::error_code error;
      return word == list.front() ||
             !std::filesystem::exists(std::filesystem::path(word) / "experiment.json", error);
    };
    std::vector<std::string> values;
    for (const std::string& word : list) (is_value(word) ? values : folders_).push_back(word);
    list = std::move(values);
  }

  [[nodiscard]] absl::Status CheckOutput() const {
    for (const std::filesystem::path folder : folders_) {
      SHUNT_RETURN_IF_ERROR(io::CheckWritable(output_, folder / "conclusion.json"));
      SHUNT_RETURN_IF_ERROR(io::CheckWritable(output_, folder / "experiment.json"));
    }
    if (output_.ends_with(".jsonl"))
      return absl::InvalidArgumentError(output_ + ": that ending is for run logs");
    if (format_.empty() && !view_.json) {
      SHUNT_RETURN_IF_ERROR(
          CheckEnding(output_, {".txt", ".md", ".csv", ".json", ".html", ".htm"}, "text"));
    }
    return io::CheckWritable(output_, view_.best_known);
  }

  [[nodiscard]] std::string Format() const {
    if (!format_.empty()) return format_;
    const std::string ending = EndingOf(output_);
    if (view_.json || ending == ".json") return "json";
    if (ending == ".html" || ending == ".htm") return "html";
    if (ending == ".md") return "markdown";
    return ending == ".csv" ? "csv" : "text";
  }

  std::vector<std::string> folders_;
  std::string output_{io::kStandardStream};
  std::string format_;
  ViewFlags view_;
};

}  // namespace

std::unique_ptr<Command> ReportCommand() { return std::make_unique<Report>(); }

}  // namespace shunt::cli

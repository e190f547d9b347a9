// `shunt report`, which sums up the runs in run folders.

#include "tools/lab/reports/report.h"

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "engine/status_macros.h"
#include "io/files.h"
#include "io/writing.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/console.h"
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
    DeclareView(flags, view_, json_, "Measure the others against this strategy, not the leader.");
  }

  absl::StatusOr<Exit> Run() override {
    TakeBackFolders(view_.where);
    TakeBackFolders(view_.group_by);
    if (folders_.empty())
      return absl::InvalidArgumentError("name a run folder (see 'shunt report --help')");
    SHUNT_RETURN_IF_ERROR(CheckOutput());
    SHUNT_ASSIGN_OR_RETURN(const lab::Archive archive,
                           lab::Archive::Read(folders_, LogWarning, view_.rank_by));
    SHUNT_ASSIGN_OR_RETURN(
        lab::Question question,
        lab::Question::Of(archive, folders_.front(), view_, Format() == "runs-csv", LogWarning));
    SHUNT_RETURN_IF_ERROR(io::CheckWritable(output_, question.view.best_known));
    SHUNT_ASSIGN_OR_RETURN(lab::Summary summary,
                           lab::Summary::Of(archive.results, std::move(question)));
    summary.title =
        absl::StrJoin(folders_, ", ", [](std::string* title, const std::string& folder) {
          *title += std::filesystem::canonical(folder).filename();
        });
    SHUNT_ASSIGN_OR_RETURN(const std::string report, lab::Report(summary, Format()));
    SHUNT_RETURN_IF_ERROR(io::WriteFile(output_, report));
    return Exit::kDone;
  }

 private:
  // A flag with a list takes every word after it, as in `--group-by size runs`.
  void TakeBackFolders(std::vector<std::string>& list) {
    const auto is_value = [&list](const std::string& word) {
      return word == list.front() || !io::RunFolder::Exists(word);
    };
    std::vector<std::string> values;
    for (const std::string& word : list) (is_value(word) ? values : folders_).push_back(word);
    list = std::move(values);
  }

  [[nodiscard]] absl::Status CheckOutput() const {
    for (const std::filesystem::path folder : folders_) {
      for (const char* file : {"conclusion.json", "experiment.json", "versions.json"})
        SHUNT_RETURN_IF_ERROR(io::CheckWritable(output_, folder / file));
    }
    if (output_.ends_with(".jsonl"))
      return absl::InvalidArgumentError(output_ + ": that ending is for run logs");
    if (!format_.empty() || json_) return absl::OkStatus();
    return CheckEnding(output_, {".txt", ".md", ".csv", ".json", ".html", ".htm"}, "text");
  }

  [[nodiscard]] std::string Format() const {
    if (!format_.empty()) return format_;
    const std::string ending = EndingOf(output_);
    if (json_ || ending == ".json") return "json";
    if (ending == ".html" || ending == ".htm") return "html";
    if (ending == ".md") return "markdown";
    return ending == ".csv" ? "csv" : "text";
  }

  std::vector<std::string> folders_;
  std::string output_{io::kStandardStream};
  std::string format_;
  lab::View view_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> ReportCommand() { return std::make_unique<Report>(); }

}  // namespace shunt::cli

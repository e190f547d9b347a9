#include "tools/lab/report.h"

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "engine/search/status_macros.h"
#include "io/best_known.h"
#include "io/files.h"
#include "tools/cli/commands.h"
#include "tools/cli/experiment_flags.h"
#include "tools/lab/features.h"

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
    flags.Require("folders");
    flags.Value("-o,--output", "FILE", output_,
                "Its ending gives the format: .md, .csv, .json or .html.");
    flags.Value("--format", "NAME", format_, "text, markdown, csv, runs-csv, json or html.");
    view_.Declare(flags);
  }

  absl::StatusOr<Exit> Run() override {
    SHUNT_RETURN_IF_ERROR(CheckOutput());
    lab::Results results;
    SHUNT_ASSIGN_OR_RETURN(lab::Selection selection, LoadFolders(folders_, results, LogWarning));
    for (const int puzzle : std::exchange(selection.cases, {})) {
      SHUNT_ASSIGN_OR_RETURN(const bool wanted,
                             lab::Satisfies(results.cases()[puzzle], view_.where));
      if (wanted) selection.cases.push_back(puzzle);
    }
    io::BestKnown known;
    if (!view_.best_known.empty()) {
      SHUNT_ASSIGN_OR_RETURN(known, io::ReadBestKnown(view_.best_known));
    }
    SHUNT_ASSIGN_OR_RETURN(const std::string report,
                           lab::Report(lab::Scoreboard(results, selection, known), view_.group_by,
                                       Format(), absl::StrJoin(folders_, ", ")));
    SHUNT_RETURN_IF_ERROR(io::WriteFile(output_, report));
    return Exit::kDone;
  }

 private:
  [[nodiscard]] absl::Status CheckOutput() const {
    for (const std::filesystem::path folder : folders_) {
      SHUNT_RETURN_IF_ERROR(io::CheckWritable(output_, folder / "experiment.json"));
    }
    if (output_.ends_with(".jsonl"))
      return absl::InvalidArgumentError(output_ + ": that ending is for run logs");
    return io::CheckWritable(output_, view_.best_known);
  }

  [[nodiscard]] std::string Format() const {
    if (!format_.empty()) return format_;
    const std::string ending =
        absl::AsciiStrToLower(std::filesystem::path(output_).extension().string());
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

// `shunt history`, which lists the versions of a solver.

#include <string>

#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/writing.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/console.h"
#include "tools/cli/flags/experiment_flags.h"
#include "tools/lab/reports/report.h"

namespace shunt::cli {
namespace {

class History final : public Command {
 public:
  Help help() const override {
    return {"history", "List the versions of your solvers in a run folder, with their scores.",
            "  shunt history runs\n"
            "  shunt history runs --json"};
  }

  void Declare(Flags& flags) override {
    flags.Value("folder", "DIR", folder_, "A run folder.");
    flags.Require("folder");
    DeclareMeasure(flags, rank_by_);
    flags.Switch("--json", json_, "Print the list as JSON.");
  }

  absl::StatusOr<Exit> Run() override {
    SHUNT_ASSIGN_OR_RETURN(const lab::Archive archive,
                           lab::Archive::Read({&folder_, 1}, LogWarning, rank_by_));
    io::Json versions = io::Json::array();
    std::string text;
    for (const lab::History& history : HistoriesOf(archive.results, archive.all)) {
      const lab::ReportTable table = HistoryTable(history);
      versions.insert(versions.end(), table.json.begin(), table.json.end());
      absl::StrAppend(&text, text.empty() ? "" : "\n", ToText(table));
    }
    if (text.empty())
      text = folder_ + " has no versions. Each compare of an exec:COMMAND makes one.\n";
    if (json_)
      text = io::ToLine({{"rank_by", NameOf(archive.results.measure())}, {"versions", versions}});
    SHUNT_RETURN_IF_ERROR(io::WriteFile("-", text));
    return Exit::kDone;
  }

 private:
  std::string folder_;
  std::optional<io::Measure> rank_by_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> HistoryCommand() { return std::make_unique<History>(); }

}  // namespace shunt::cli

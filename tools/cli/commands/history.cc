// `shunt history`, which lists the versions of a solver.

#include "tools/lab/results/history.h"

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/writing.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/console.h"
#include "tools/lab/reports/summary_json.h"
#include "tools/lab/reports/version_tables.h"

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
    flags.Switch("--json", json_, "Print the list as JSON.");
  }

  absl::StatusOr<Exit> Run() override {
    SHUNT_ASSIGN_OR_RETURN(const lab::Archive archive,
                           lab::Archive::Read({&folder_, 1}, LogWarning));
    io::Json versions = io::Json::array();
    std::string text;
    for (const lab::History& history : HistoriesOf(archive.results, archive.all)) {
      for (io::Json& version : VersionsToJson(history)) versions.push_back(std::move(version));
      io::Table table = HistoryTable(history);
      if (archive.results.solvers()[history.versions().back()].has_other_judge)
        table.title += ", as an earlier scorer judged them";
      absl::StrAppend(&text, text.empty() ? "" : "\n", ToText(table));
    }
    if (text.empty())
      text = folder_ + " has no versions. Each compare of an exec:COMMAND makes one.\n";
    SHUNT_RETURN_IF_ERROR(io::WriteFile("-", json_ ? io::ToLine({{"versions", versions}}) : text));
    return Exit::kDone;
  }

 private:
  std::string folder_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> HistoryCommand() { return std::make_unique<History>(); }

}  // namespace shunt::cli

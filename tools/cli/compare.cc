#include <algorithm>
#include <string>
#include <vector>

#include "engine/search/status_macros.h"
#include "io/files.h"
#include "tools/cli/commands.h"
#include "tools/cli/experiment_flags.h"
#include "tools/lab/report.h"

namespace shunt::cli {
namespace {

class Compare final : public Command {
 public:
  Help help() const override {
    return {"compare", "Run several strategies, or your own solver, on the same cases.",
            "  shunt compare --game straightline --seeds 1..200 --strategy greedy beam --out runs\n"
            "  shunt compare --cases cases --strategy anneal 'exec:./mine --fast' --out runs"};
  }

  void Declare(Flags& flags) override {
    flags.Values("--strategy", "SPEC", specs_,
                 "Strategies, or exec:COMMAND for a program that answers on stdout.");
    flags.Require("--strategy");
    flags_.Declare(flags);
  }

  absl::StatusOr<Exit> Run() override {
    SHUNT_ASSIGN_OR_RETURN(const games::Game* game, flags_.FindCases());
    SHUNT_ASSIGN_OR_RETURN(const std::vector<lab::Entrant> entrants, ParseSpecs(*game));
    const auto all = lab::Selection::First(entrants.size(), flags_.case_count());
    SHUNT_ASSIGN_OR_RETURN(lab::Experiment * experiment,
                           flags_.Open(entrants, [&all] { return lab::Selection(all); }));
    const absl::Status stopped = experiment->Ensure(all);

    SHUNT_ASSIGN_OR_RETURN(const lab::Scoreboard board, flags_.Score(all));
    if (stopped.ok() || flags_.view().json || !board.cases().empty()) {
      SHUNT_ASSIGN_OR_RETURN(
          const std::string report,
          Report(board, flags_.view().group_by, flags_.view().json ? "json" : "text"));
      SHUNT_RETURN_IF_ERROR(io::WriteFile("-", report));
    }
    return flags_.Finish(stopped);
  }

 private:
  absl::StatusOr<std::vector<lab::Entrant>> ParseSpecs(const games::Game& game) const {
    std::vector<lab::Entrant> entrants;
    for (const std::string& spec : specs_) {
      SHUNT_ASSIGN_OR_RETURN(lab::Entrant entrant, lab::Entrant::Parse(spec, game));
      const auto twin =
          std::ranges::find(entrants, entrant.record().identity,
                            [](const lab::Entrant& other) { return other.record().identity; });
      if (twin == entrants.end()) {
        entrants.push_back(std::move(entrant));
      } else {
        LogWarning(spec + " is the same as " + twin->record().spec + ", and is left out");
      }
    }
    return entrants;
  }

  std::vector<std::string> specs_;
  ExperimentFlags flags_;
};

}  // namespace

std::unique_ptr<Command> CompareCommand() { return std::make_unique<Compare>(); }

}  // namespace shunt::cli

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/search/status_macros.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/flags/experiment_flags.h"
#include "tools/lab/running/until_clear.h"

namespace shunt::cli {
namespace {

class Compare final : public Command {
 public:
  Help help() const override {
    return {
        "compare", "Run several strategies, or your own solvers, on the same cases.",
        "  shunt compare --game straightline --seeds 1..200 --strategy greedy beam --out runs\n"
        "  shunt compare --cases cases --strategy anneal 'exec:./mine --fast' --out runs\n"
        "  shunt compare --game custom --maximise --cases in --scorer './vis {case} {answer}' \\\n"
        "      --strategy old=exec:./old new=exec:./new --until-clear --out runs"};
  }

  void Declare(Flags& flags) override {
    flags.Values("--strategy", "[NAME=]SPEC", specs_,
                 "Strategies, or exec:COMMAND for a program that answers on stdout.");
    flags.Require("--strategy");
    flags.Switch("--until-clear", until_clear_, "Stop each strategy once its verdict is clear.");
    flags_.Declare(flags, "Measure the others against this strategy, not the leader.");
  }

  absl::StatusOr<Exit> Run() override {
    if (until_clear_ && flags_.setup().shard)
      return absl::InvalidArgumentError("--until-clear cannot go with --shard");
    return flags_.Run([this] { return RunExperiment(); });
  }

 private:
  absl::StatusOr<Exit> RunExperiment() {
    SHUNT_ASSIGN_OR_RETURN(const std::vector<lab::Entrant> entrants, ParseSpecs());
    const std::string& baseline = flags_.view().baseline;
    const auto is_baseline = [&](const lab::Entrant& entrant) {
      return !baseline.empty() && entrant.source().Is(baseline);
    };
    if (!baseline.empty() && std::ranges::none_of(entrants, is_baseline)) {
      return absl::InvalidArgumentError(
          absl::StrCat("--baseline ", baseline, ": no --strategy has that name or spec"));
    }
    if (until_clear_ && entrants.size() < 2)
      return absl::InvalidArgumentError("--until-clear needs two different strategies");
    auto selection = lab::Selection::First(0, flags_.case_count());
    selection.repeats = flags_.setup().repeats;
    SHUNT_ASSIGN_OR_RETURN(lab::Experiment * experiment, flags_.Open(specs_));
    for (const lab::Entrant& entrant : entrants) {
      selection.solvers.push_back(experiment->Enter(entrant, /*respell=*/true));
      if (is_baseline(entrant)) selection.baseline = selection.solvers.back();
    }
    const absl::Status stopped =
        until_clear_ ? RunUntilClear(*experiment, selection) : experiment->Ensure(selection);
    return flags_.Finish(std::move(selection), nullptr, stopped);
  }

  absl::StatusOr<std::vector<lab::Entrant>> ParseSpecs() {
    std::vector<lab::Entrant> entrants;
    for (const std::string& spec : specs_) {
      SHUNT_ASSIGN_OR_RETURN(lab::Entrant entrant,
                             lab::Entrant::Parse(spec, flags_.problem(), flags_.builds()));
      const io::SolverRecord& record = entrant.record();
      const auto twin = std::ranges::find(entrants, record.identity, [](const lab::Entrant& other) {
        return other.record().identity;
      });
      if (twin != entrants.end()) {
        LogWarning(spec + " is the same as " + twin->record().spec + ", and is left out");
      } else if (!record.name.empty() &&
                 std::ranges::count(entrants, record.name, [](const lab::Entrant& other) {
                   return other.record().name;
                 }) > 0) {
        return absl::InvalidArgumentError(absl::StrCat("two strategies are called ", record.name));
      } else {
        entrants.push_back(std::move(entrant));
      }
    }
    return entrants;
  }

  std::vector<std::string> specs_;
  bool until_clear_ = false;
  ExperimentFlags flags_;
};

}  // namespace

std::unique_ptr<Command> CompareCommand() { return std::make_unique<Compare>(); }

}  // namespace shunt::cli

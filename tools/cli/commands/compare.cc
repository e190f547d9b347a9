// `shunt compare`, which runs solvers on the same cases and ranks them.

#include "tools/cli/commands/commands.h"
#include "tools/cli/experimenter.h"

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
    flags.Values("--strategy", "[NAME=]SPEC", flags_.request().strategies,
                 "Strategies, exec:COMMAND for a program that answers on stdout, or stored "
                 "versions such as mine@3, mine@previous and mine@best.");
    flags.Require("--strategy");
    flags.Switch("--until-clear", flags_.request().until_clear,
                 "Stop each strategy once its verdict is clear.");
    flags_.Declare(flags, "Measure the others against this strategy, not the leader.");
  }

  absl::StatusOr<Exit> Run() override { return RunExperiment(flags_, std::nullopt); }

 private:
  ExperimentFlags flags_;
};

}  // namespace

std::unique_ptr<Command> CompareCommand() { return std::make_unique<Compare>(); }

}  // namespace shunt::cli

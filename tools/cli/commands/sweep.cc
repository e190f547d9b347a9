// `shunt sweep`, which tunes a solver's parameters.

#include "tools/cli/commands/commands.h"
#include "tools/cli/experimenter.h"

namespace shunt::cli {
namespace {

constexpr auto kRuns = strategies::Integer(
    "runs", 0, 10, 1e8,
    "The budget in runs (default: a whole grid, or else 100, and 100 more for each parameter).");
constexpr auto kSeconds =
    strategies::Real("seconds", 0, 1e-3, 1e10, "A budget in seconds, added up over the runs.");
constexpr auto kBatch = strategies::Integer(
    "batch", 0, 1, 1000, "New settings in each round (default 4); more suit a cluster.");

class Sweep final : public Command {
 public:
  Help help() const override {
    return {"sweep", "Tune a strategy's parameters, or your own solver's.",
            "  shunt sweep --cases cases --strategy beam --param width=1,16,256 --out runs\n"
            "  shunt sweep --game piecemover --seeds 1..60 --time-limit 1 --strategy anneal \\\n"
            "      --param first_temperature=0.1..8:log --runs 300 --out runs\n"
            "  shunt sweep --cases cases --strategy 'exec:./mine {depth}' --param depth=1..9 --out "
            "runs"};
  }

  void Declare(Flags& flags) override {
    flags.Value("--strategy", "[NAME=]SPEC", flags_.request().strategies.emplace_back(),
                "A strategy, or exec:COMMAND with {name} placeholders.");
    flags.Require("--strategy");
    flags.Values("--param", "NAME=VALUES", options_.parameters,
                 "A parameter to tune, with a list, as in width=1,16,256, or a range, as in "
                 "width=1..256, width=0..250:5 or "
                 "width=1..256:log. With 'depth=1..9 if kind=b,c' it counts only for those kinds.");
    flags.Require("--param");
    flags.Choice(
        "--method", {lab::kMethodNames.begin(), lab::kMethodNames.end()},
        [this](size_t method) { options_.method = static_cast<lab::Method>(method); },
        "How settings are chosen. The default is grid if every parameter has a list and "
        "there is no budget, and otherwise guided.");
    flags.Choice(
        "--tune", {"value", "time"},
        [this](size_t choice) { options_.criterion = static_cast<lab::Criterion>(choice); },
        "What to improve. By default it is the value, or the time if no setting changes a value.");
    DeclareNumber(flags, kRuns, "N",
                  [this](double runs) { options_.runs = static_cast<int>(runs); });
    DeclareNumber(flags, kSeconds, "SECONDS",
                  [this](double seconds) { options_.seconds = seconds; });
    DeclareNumber(flags, kBatch, "N",
                  [this](double batch) { options_.batch = static_cast<int>(batch); });
    flags_.Declare(flags,
                   "Check the winner against this spec or stored version, and not the defaults. If "
                   "it is one of the settings, the search starts from it.");
  }

  absl::StatusOr<Exit> Run() override { return RunExperiment(flags_, options_); }

 private:
  lab::SweepOptions options_;
  ExperimentFlags flags_;
};

}  // namespace

std::unique_ptr<Command> SweepCommand() { return std::make_unique<Sweep>(); }

}  // namespace shunt::cli

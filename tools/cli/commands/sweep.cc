#include <array>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "engine/search/status_macros.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/flags/experiment_flags.h"
#include "tools/lab/results/features.h"
#include "tools/lab/tuning/tuner.h"

namespace shunt::cli {
namespace {

using lab::Method;

constexpr int kRunsPerParameter = 100;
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
    flags.Value("--strategy", "[NAME=]SPEC", spec_,
                "A strategy, or exec:COMMAND with {name} placeholders.");
    flags.Require("--strategy");
    flags.Values("--param", "NAME=VALUES", parameters_,
                 "A parameter to tune, with a list of values, as in width=1,16,256, or a range, as "
                 "in width=1..256 or width=1..256:log.");
    flags.Require("--param");
    flags.Value("--method", "grid|random|guided", method_,
                "How settings are chosen. The default is grid if every parameter has a list and "
                "there is no budget, and otherwise guided.");
    DeclareNumber(flags, kRuns, "N",
                  [this](double runs) { options_.runs = static_cast<int>(runs); });
    DeclareNumber(flags, kSeconds, "SECONDS",
                  [this](double seconds) { options_.seconds = seconds; });
    DeclareNumber(flags, kBatch, "N",
                  [this](double batch) { options_.batch = static_cast<int>(batch); });
    flags_.Declare(flags,
                   "Check the winner against this instead of the defaults: a spec, or the name of "
                   "a strategy in the folder.");
  }

  absl::StatusOr<Exit> Run() override {
    for (const std::string& parameter : parameters_)
      names_.emplace_back(absl::StripAsciiWhitespace(parameter.substr(0, parameter.find('='))));
    flags_.ExpectParameters(names_);
    return flags_.Run([this] { return RunSweep(); });
  }

 private:
  absl::StatusOr<Exit> RunSweep() {
    const lab::Problem& problem = flags_.problem();
    SHUNT_ASSIGN_OR_RETURN(const lab::Space space,
                           lab::Space::Parse(spec_, parameters_, problem, flags_.builds()));
    SHUNT_RETURN_IF_ERROR(ChooseMethod(space));
    if (flags_.case_count() < 2)
      return absl::InvalidArgumentError("a sweep needs at least two cases, to keep some unseen");
    if (!problem.knows_features() &&
        !lab::Filter::Parse(flags_.view().where, {.parameters = names_}).ok()) {
      return absl::InvalidArgumentError(
          "--where cannot choose a sweep's cases by features that only its runs tell");
    }
    for (const std::string& warning : space.Warnings()) LogWarning(warning);
    const std::string& baseline = flags_.view().baseline;
    if (!baseline.empty()) {
      SHUNT_ASSIGN_OR_RETURN(options_.baseline,
                             lab::Entrant::Parse(SpecCalled(baseline), problem, flags_.builds()));
    }
    SHUNT_ASSIGN_OR_RETURN(lab::Experiment * experiment, flags_.Open(std::array{spec_, baseline}));
    SHUNT_ASSIGN_OR_RETURN(lab::Tuned tuned, Tune(*experiment, space, options_));
    tuned.findings.method = method_;
    return flags_.Finish(tuned.findings.search, &tuned.findings, tuned.stopped);
  }

  // NAME=SPEC if the folder has a strategy of that name, and otherwise the text itself.
  [[nodiscard]] std::string SpecCalled(const std::string& text) const {
    std::string spec = text;
    if (absl::StatusOr<io::RunFolder> folder = io::RunFolder::Open(flags_.setup().folder);
        folder.ok()) {
      const auto note = [&](const io::RunRecord& run) {
        if (run.solver.name == text) spec = absl::StrCat(text, "=", run.solver.spec);
      };
      folder->ReadNew(note, [](const std::string& /*warning*/) {}).IgnoreError();
    }
    return spec;
  }

  absl::Status ChooseMethod(const lab::Space& space) {
    const bool has_budget = options_.runs || options_.seconds;
    if (method_.empty()) method_ = has_budget || space.has_ranges() ? "guided" : "grid";
    if (method_ == "grid") {
      options_.method = Method::kGrid;
      return space.Grid().status();
    }
    if (method_ != "random" && method_ != "guided") {
      return absl::InvalidArgumentError(
          absl::StrCat("--method must be grid, random or guided, not '", method_, "'"));
    }
    options_.method = method_ == "random" ? Method::kRandom : Method::kGuided;
    if (!has_budget)
      options_.runs = kRunsPerParameter * (1 + space.dimensions()) * flags_.setup().repeats;
    return absl::OkStatus();
  }

  std::string spec_;
  std::vector<std::string> parameters_;
  std::vector<std::string> names_;  // Of those.
  std::string method_;
  lab::SweepOptions options_;
  ExperimentFlags flags_;
};

}  // namespace

std::unique_ptr<Command> SweepCommand() { return std::make_unique<Sweep>(); }

}  // namespace shunt::cli

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/search/status_macros.h"
#include "io/files.h"
#include "tools/cli/commands.h"
#include "tools/cli/experiment_flags.h"
#include "tools/lab/report.h"
#include "tools/lab/tables.h"
#include "tools/lab/tuning/tuner.h"

namespace shunt::cli {
namespace {

using lab::Findings;
using lab::Method;

constexpr int kRunsPerParameter = 100;
constexpr auto kRuns = strategies::Integer(
    "runs", 0, 10, 1e8, "The budget in runs (default: a whole grid, or 100 plus 100 a parameter).");
constexpr auto kSeconds =
    strategies::Real("seconds", 0, 1e-3, 1e10, "The budget in time, added up over the runs.");
constexpr auto kBatch = strategies::Integer(
    "batch", 0, 1, 1000, "New configurations in a round (default 4); more suit a cluster.");

bool BeatsDefaults(const Findings& findings) {
  return findings.against_defaults && findings.against_defaults->Sign() > 0;
}

std::string Conclusion(const Findings& findings) {
  if (!findings.stopped.ok()) return "The sweep is not finished, so this has not been checked.";
  if (!findings.against_defaults)
    return "That is the default configuration: nothing tried was better.";
  const lab::Duel& duel = *findings.against_defaults;
  const lab::Interval& score = duel.score;
  std::string text = absl::StrFormat(
      "It is %s than the defaults (%s) on %d unseen case%s%s.\nIts score differs by %+.4f",
      BeatsDefaults(findings) ? "better" : "no better", findings.defaults, score.count,
      score.count == 1 ? "" : "s", duel.Verdict() == "better" ? "" : ": " + duel.Verdict(),
      score.mean);
  if (score.half_width) {
    absl::StrAppendFormat(&text, " (95%% paired interval %+.4f to %+.4f)",
                          score.mean - *score.half_width, score.mean + *score.half_width);
  }
  return text + ".";
}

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
    flags.Value("--strategy", "SPEC", spec_,
                "A strategy, or exec:COMMAND with {name} placeholders.");
    flags.Require("--strategy");
    flags.Values("--param", "NAME=VALUES", parameters_,
                 "A list, a,b,c, or a range, low..high[:log].");
    flags.Require("--param");
    flags.Value("--method", "grid|random|guided", method_,
                "By default a grid for lists with no budget, otherwise guided.");
    DeclareNumber(flags, kRuns, "N",
                  [this](double runs) { options_.runs = static_cast<int>(runs); });
    DeclareNumber(flags, kSeconds, "SECONDS",
                  [this](double seconds) { options_.seconds = seconds; });
    DeclareNumber(flags, kBatch, "N",
                  [this](double batch) { options_.batch = static_cast<int>(batch); });
    flags_.Declare(flags);
  }

  absl::StatusOr<Exit> Run() override {
    SHUNT_ASSIGN_OR_RETURN(const games::Game* game, flags_.FindCases());
    SHUNT_ASSIGN_OR_RETURN(const lab::Space space, lab::Space::Parse(spec_, parameters_, *game));
    SHUNT_RETURN_IF_ERROR(ChooseMethod(space));
    if (flags_.case_count() < 2)
      return absl::InvalidArgumentError("a sweep needs at least two cases, to keep some unseen");
    SHUNT_ASSIGN_OR_RETURN(experiment_, flags_.Open({}, [this] { return Everything(); }));
    SHUNT_ASSIGN_OR_RETURN(const Findings findings, Tune(*experiment_, space, options_));
    SHUNT_ASSIGN_OR_RETURN(const lab::Scoreboard board, flags_.Score(findings.search));
    if (!findings.best.empty()) {
      SHUNT_ASSIGN_OR_RETURN(const std::string text, flags_.view().json ? AsJson(findings, board)
                                                                        : AsText(findings, board));
      SHUNT_RETURN_IF_ERROR(io::WriteFile("-", text));
    }
    return flags_.Finish(findings.stopped);
  }

 private:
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
    if (!has_budget) options_.runs = kRunsPerParameter * (1 + space.dimensions());
    return absl::OkStatus();
  }

  [[nodiscard]] lab::Selection Everything() const {
    return lab::Selection::First(experiment_->results().solvers().size(),
                                 experiment_->case_count());
  }

  [[nodiscard]] absl::StatusOr<std::string> AsJson(const Findings& findings,
                                                   const lab::Scoreboard& board) const {
    io::Json json = {
        {"best", findings.best},
        {"beats_defaults", BeatsDefaults(findings)},
        {"defaults", findings.defaults},
        {"check", findings.against_defaults ? ToJson(*findings.against_defaults) : io::Json()},
        {"method", method_},
        {"runs", findings.runs},
        {"finished", findings.stopped.ok()}};
    SHUNT_ASSIGN_OR_RETURN(const io::Json search, ReportAsJson(board, flags_.view().group_by));
    json.update(search);
    return io::ToLine(json);
  }

  [[nodiscard]] absl::StatusOr<std::string> AsText(const Findings& findings,
                                                   const lab::Scoreboard& board) const {
    constexpr size_t kRowsShown = 10;
    std::vector<io::Table> tables = {ShortlistTable(board, findings.search.solvers)};
    tables[0].title = absl::StrCat("Search (", method_, "): ", board.standings().size(),
                                   " configurations, ", findings.runs, " runs in all");
    for (const std::string& feature : flags_.view().group_by) {
      SHUNT_ASSIGN_OR_RETURN(tables.emplace_back(), GroupTable(board, feature));
    }
    tables.push_back(FailureTable(board));
    std::string text;
    for (io::Table& table : tables) {
      table.rows.resize(std::min(table.rows.size(), kRowsShown));
      if (!table.rows.empty()) absl::StrAppend(&text, ToText(table), "\n");
    }
    return absl::StrCat(text, "Best: --strategy ", lab::JoinWords({findings.best}), "\n",
                        Conclusion(findings), "\n");
  }

  std::string spec_;
  std::vector<std::string> parameters_;
  std::string method_;
  lab::SweepOptions options_;
  ExperimentFlags flags_;
  lab::Experiment* experiment_ = nullptr;
};

}  // namespace

std::unique_ptr<Command> SweepCommand() { return std::make_unique<Sweep>(); }

}  // namespace shunt::cli

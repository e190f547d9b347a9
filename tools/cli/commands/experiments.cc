// The commands that make runs: `compare` and `sweep`, with a live table, Ctrl-C and a report, and
// the hidden one that the tasks of Slurm run.

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/writing.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/console.h"
#include "tools/cli/flags/experiment_flags.h"
#include "tools/cli/signals.h"
#include "tools/games/solve_and_check.h"
#include "tools/lab/experiment.h"
#include "tools/lab/reports/report.h"
#include "tools/lab/running/slurm.h"
#include "tools/lab/statistics/statistics.h"

namespace shunt::cli {
namespace {

class LiveTable {
 public:
  void Clear() { text_.Show(""); }

  void Show(const lab::Results& results, const lab::Selection& so_far, size_t done, size_t total) {
    constexpr size_t kRowsShown = 8;
    const search::Clock::time_point now = search::Clock::now();
    if (done == 0) batch_start_ = now;
    if (!is_watched_ || now < next_shown_) return;
    io::Table table = lab::StandingsTable({lab::Scoreboard(results, so_far)});
    table.rows.resize(std::min(table.rows.size(), kRowsShown));
    table.title = table.note = "";
    const double left = games::SecondsSince(batch_start_) * static_cast<double>(total - done) /
                        static_cast<double>(std::max<size_t>(done, 1));
    text_.Show(absl::StrCat(table.rows.empty() ? "" : ToText(table), done, " of ", total, " runs",
                            done > 0 ? ", about " + lab::FormatSeconds(left) + " left" : "",
                            " (Ctrl-C stops; --resume goes on)"));
    // The table grows with the runs, and must stay a small part of the work.
    next_shown_ = now + std::max<search::Clock::duration>(std::chrono::milliseconds(200),
                                                          30 * (search::Clock::now() - now));
  }

 private:
  bool is_watched_ = OnTerminal();
  LiveText text_;
  search::Clock::time_point batch_start_;
  search::Clock::time_point next_shown_;
};

absl::StatusOr<Exit> ExitOn(const absl::Status& stopped) {
  const std::optional<lab::Stop> stop = lab::StopIn(stopped);
  if (!stop) return stopped;
  const char* advice = "; with --resume, the same command goes on from here";
  if (stop == lab::Stop::kNotBegun)
    advice = " before the experiment began; run the same command again";
  if (stop == lab::Stop::kLeftToOtherShards) advice = "";
  if (stop == lab::Stop::kProgramChanged)
    advice = "; run it again as a new version, or use --build so that edits cannot reach it";
  LogNote(absl::StrCat(stopped.message(), advice));
  return stop == lab::Stop::kLeftToOtherShards ? Exit::kDone : Exit::kNotFound;
}

absl::StatusOr<Exit> RunExperiment(const ExperimentFlags& flags) {
  SHUNT_ASSIGN_OR_RETURN(lab::Request request, flags.ToRequest());
  LiveTable live;
  bool skipped_files = false;
  std::set<std::string> warnings;
  const auto warn = [&](const std::string& warning) {
    if (!warnings.insert(warning).second) return;
    live.Clear();
    LogWarning(warning);
  };
  const auto skip = [&](const std::string& error) {
    skipped_files = true;
    LogError(error);
  };
  const absl::StatusOr<lab::Outcome> outcome = lab::RunExperiment(
      std::move(request), {CatchLabSignals(), warn, skip, std::bind_front(&LiveTable::Show, &live)},
      flags.json());
  live.Clear();
  if (!outcome.ok()) return ExitOn(outcome.status());
  SHUNT_RETURN_IF_ERROR(io::WriteFile("-", outcome->report));
  Exit exit = outcome->lacks_winner ? Exit::kNotFound : Exit::kDone;
  if (!outcome->stopped.ok()) {
    SHUNT_ASSIGN_OR_RETURN(exit, ExitOn(outcome->stopped));
  }
  return skipped_files && exit == Exit::kDone ? Exit::kBadInput : exit;
}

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

  absl::StatusOr<Exit> Run() override { return RunExperiment(flags_); }

 private:
  ExperimentFlags flags_;
};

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
                 "width=1..256:log. With 'depth=1..9 if kind=b,c' it counts only for those kinds. "
                 "Quote a value that is empty or has a comma.");
    flags.Require("--param");
    flags.Choice(
        "--method", {lab::kMethodNames.begin(), lab::kMethodNames.end()},
        [this](size_t method) { options_.method = static_cast<lab::Method>(method); },
        "How settings are chosen. The default is grid if every parameter has a list and "
        "there is no budget, and otherwise guided.");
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

  absl::StatusOr<Exit> Run() override { return RunExperiment(flags_); }

 private:
  ExperimentFlags flags_;
  lab::SweepOptions& options_ = flags_.request().sweep.emplace();
};

// What --slurm runs on each node. Having no summary keeps it out of the help.
class SlurmTask final : public Command {
 public:
  Help help() const override { return {"slurm-task", "", ""}; }

  void Declare(Flags& flags) override {
    flags.Value("batch", "FILE", batch_, "The runs.");
    flags.Value("task", "N", task_, "Which part of them.");
  }

  absl::StatusOr<Exit> Run() override {
    int task = 0;
    if (!absl::SimpleAtoi(task_, &task) || task < 0)
      return absl::InvalidArgumentError("only --slurm runs this command");
    SHUNT_RETURN_IF_ERROR(lab::RunSlurmTask(batch_, task, CatchLabSignals()));
    return Exit::kDone;
  }

 private:
  std::string batch_;
  std::string task_;
};

}  // namespace

std::unique_ptr<Command> CompareCommand() { return std::make_unique<Compare>(); }

std::unique_ptr<Command> SweepCommand() { return std::make_unique<Sweep>(); }

std::unique_ptr<Command> SlurmTaskCommand() { return std::make_unique<SlurmTask>(); }

}  // namespace shunt::cli

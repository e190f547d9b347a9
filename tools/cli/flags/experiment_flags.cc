#include "tools/cli/flags/experiment_flags.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/search/status_macros.h"
#include "io/stored/best_known.h"
#include "io/writing.h"
#include "tools/cli/signals.h"
#include "tools/games/solve_and_check.h"
#include "tools/lab/problems/cases.h"
#include "tools/lab/reports/report.h"
#include "tools/lab/reports/tables.h"
#include "tools/lab/results/features.h"

namespace shunt::cli {
namespace {

constexpr auto kJobs = strategies::Integer("jobs", 0, 1, 1000,
                                           "Runs at a time (default: the cores divided by "
                                           "--threads). With --slurm, the number of array tasks.");

constexpr auto kRepeats = strategies::Integer(
    "repeats", 1, 1, 1000,
    "Run each case so many times, with solver seeds from --seed upwards (default 1).");
constexpr auto kMemoryLimit =
    strategies::Real("memory-limit", 0, 1, 1e8, "A run that holds more memory than this fails.");

absl::Status ParseShard(const std::string& text, std::optional<lab::Shard>& shard) {
  const std::pair<absl::string_view, absl::string_view> parts =
      absl::StrSplit(text, absl::MaxSplits('/', 1));
  int number = 0;
  int count = 0;
  if (!absl::SimpleAtoi(parts.first, &number) || !absl::SimpleAtoi(parts.second, &count) ||
      number < 1 || number > count) {
    return absl::InvalidArgumentError(
        absl::StrCat("--shard must be I/N with I from 1 to N, not '", text, "'"));
  }
  shard = {number - 1, count};
  return absl::OkStatus();
}

}  // namespace

void ViewFlags::Declare(Flags& flags, const std::string& baseline_help) {
  flags.Section("Results");
  flags.Values("--where", "CONDITION", where,
               "Only the runs whose case or swept parameter meets it, as in 'size>=50'.");
  flags.Values("--group-by", "FEATURE", group_by,
               "Also score by size, colours or the like, or by a swept parameter.");
  flags.Value("--baseline", "NAME", baseline, baseline_help);
  flags.Value("--best-known", "FILE", best_known,
              "Score against this table of records too. compare and sweep add theirs to it.");
  flags.Switch("--json", json, "Print the results as JSON.");
}

void ExperimentFlags::Declare(Flags& flags, const std::string& baseline_help) {
  flags.Config("Read flags from this TOML file too, as in time-limit = 2.");
  flags.Value("--out", "DIR", setup_.folder, "The run folder. The same command resumes it.");
  flags.Require("--out");
  problem_flags_.Declare(flags);
  flags.Section("Each run");
  DeclareLimits(flags, setup_.limits);
  DeclareNumber(flags, kMemoryLimit, "MB",
                [this](double megabytes) { setup_.limits.memory_mb = megabytes; });
  DeclareNumber(flags, kRepeats, "N",
                [this](double repeats) { setup_.repeats = static_cast<int>(repeats); });
  flags.Section("Stored runs");
  flags.Switch("--retry-failed", setup_.retries_failures, "Make the folder's failed runs again.");
  flags.Values("--fresh", "NAME", setup_.fresh,
               "Run this strategy again, and set its old runs aside.");
  flags.Values("--watch", "PATH", watched_,
               "A file or folder that the commands use without naming it. When it changes, their "
               "old runs are not reused.");
  flags.Switch("--no-keep", discards_outputs_,
               "Keep no inputs, answers or stderr for 'shunt show'.");
  flags.Section("Many runs at once");
  DeclareNumber(flags, kJobs, "N", [this](double jobs) { setup_.jobs = static_cast<int>(jobs); });
  flags.Value(
      "--shard", "I/N", [this](const std::string& text) { return ParseShard(text, setup_.shard); },
      "Run only every Nth case, from the Ith.");
  flags.Switch("--slurm", slurm_, "Run as Slurm job arrays; --out must be shared with the nodes.");
  flags.Values("--sbatch", "OPTIONS", sbatch_options_,
               "Options for sbatch, as in --sbatch=--partition=short.");
  view_.Declare(flags, baseline_help);
}

absl::StatusOr<Exit> ExperimentFlags::Run(const std::function<absl::StatusOr<Exit>()>& run) {
  if (!slurm_ && !sbatch_options_.empty())
    return absl::InvalidArgumentError("--sbatch needs --slurm");
  if (setup_.shard && !setup_.fresh.empty()) {
    return absl::InvalidArgumentError(
        "--fresh cannot go with --shard, since each shard would set the others' runs aside");
  }
  if (slurm_) setup_.sbatch_options.emplace();
  for (const std::string& options : sbatch_options_) {
    SHUNT_ASSIGN_OR_RETURN(const lab::Words words, lab::SplitWords(options));
    setup_.sbatch_options->insert(setup_.sbatch_options->end(), words.begin(), words.end());
  }
  setup_.keeps_outputs = !discards_outputs_;
  while (true) {
    experiment_.reset();
    SHUNT_RETURN_IF_ERROR(FindCases());
    builds_ = std::make_unique<lab::Builds>(setup_.folder, problem_->scorer(), watched_);
    absl::StatusOr<Exit> exit = run();
    if (!absl::IsCancelled(exit.status()) || !builds_->HasLearnt()) return exit;
  }
}

absl::Status ExperimentFlags::FindCases() {
  SHUNT_ASSIGN_OR_RETURN(const std::vector<std::string> names, problem_flags_.CaseNames());
  SHUNT_ASSIGN_OR_RETURN(setup_.problem, problem_flags_.Settings(names));
  setup_.cases_folder = problem_flags_.folder();
  SHUNT_ASSIGN_OR_RETURN(problem_, lab::Problem::Make(setup_.problem, setup_.cases_folder));
  SHUNT_ASSIGN_OR_RETURN(lab::Survey survey,
                         SurveyCases(*problem_, names, !setup_.cases_folder.empty()));
  for (const absl::Status& error : survey.unreadable) LogError(error.message());
  skipped_files_ = !survey.unreadable.empty();
  if (survey.cases.empty())
    return absl::InvalidArgumentError(setup_.cases_folder + ": there are no cases");
  cases_ = std::move(survey.cases);
  if (!problem_->knows_features()) return absl::OkStatus();
  lab::Vocabulary vocabulary{.parameters = parameters_};
  vocabulary.Learn(cases_.front());
  for (const std::string& name : view_.group_by) SHUNT_RETURN_IF_ERROR(vocabulary.Check(name));
  SHUNT_ASSIGN_OR_RETURN(const lab::Filter filter, lab::Filter::Parse(view_.where, vocabulary));
  std::erase_if(cases_, [&](const io::CaseRecord& puzzle) { return !filter.Admits(puzzle); });
  return cases_.empty() ? absl::InvalidArgumentError("no case meets --where") : absl::OkStatus();
}

absl::StatusOr<lab::Experiment*> ExperimentFlags::Open(std::span<const std::string> strategies) {
  for (const std::string& name : setup_.fresh) {
    const auto has_name = [&](const std::string& text) { return lab::NamedSpec(text).Is(name); };
    if (std::ranges::none_of(strategies, has_name)) {
      return absl::InvalidArgumentError(
          absl::StrCat("--fresh ", name, ": no --strategy has that name or spec"));
    }
  }
  if (!view_.best_known.empty()) {
    SHUNT_RETURN_IF_ERROR(io::CheckWritable(view_.best_known));
    if (std::error_code error; std::filesystem::exists(view_.best_known, error)) {
      SHUNT_RETURN_IF_ERROR(
          io::ReadBestKnown(view_.best_known, io::Objective::Of(setup_.problem)).status());
    }
  }
  const auto warn = [this](const std::string& warning) {
    live_text_.Show("");
    LogWarning(warning);
  };
  const auto progress = [this, watched = OnTerminal()](size_t done, size_t total) {
    if (watched) ShowProgress(done, total);
  };
  SHUNT_ASSIGN_OR_RETURN(experiment_,
                         lab::Experiment::Open(setup_, *problem_, *builds_, std::move(cases_),
                                               {CatchLabSignals(), warn, progress}));
  return experiment_.get();
}

void ExperimentFlags::ShowProgress(size_t done, size_t total) {
  constexpr size_t kRowsShown = 8;
  const search::Clock::time_point now = search::Clock::now();
  if (done == 0) batch_start_ = now;
  if (now < next_shown_) return;
  lab::Selection all = lab::Selection::First(0, experiment_->case_count());
  all.solvers = experiment_->entered();
  io::Table table = StandingsTable(lab::Scoreboard(experiment_->results(), std::move(all)));
  table.rows.resize(std::min(table.rows.size(), kRowsShown));
  table.title = table.note = "";
  const double left = games::SecondsSince(batch_start_) * static_cast<double>(total - done) /
                      static_cast<double>(std::max<size_t>(done, 1));
  live_text_.Show(absl::StrCat(table.rows.empty() ? "" : ToText(table), done, " of ", total,
                               " runs",
                               done > 0 ? ", about " + lab::FormatSeconds(left) + " left" : "",
                               " (Ctrl-C stops; the same command resumes)"));
  // The table grows with the runs, and must stay a small part of the work.
  next_shown_ = now + std::max<search::Clock::duration>(std::chrono::milliseconds(200),
                                                        30 * (search::Clock::now() - now));
}

absl::StatusOr<io::BestKnown> ExperimentFlags::UpdateRecords() {
  const lab::Results& results = experiment_->results();
  if (view_.best_known.empty()) return io::BestKnown();
  // A sweep's check, and a case that --where hides, may set records too.
  lab::Selection all = lab::Selection::First(0, experiment_->case_count());
  all.solvers = experiment_->entered();
  const io::BestKnown known = io::ReadBestKnown(view_.best_known).value_or(io::BestKnown());
  return io::UpdateBestKnown(view_.best_known, results.objective(),
                             lab::Scoreboard(results, all, known).Records(known));
}

absl::StatusOr<Exit> ExperimentFlags::Finish(lab::Selection selection, const lab::Findings* sweep,
                                             const absl::Status& stopped) {
  live_text_.Show("");
  if (absl::IsCancelled(stopped) && builds_->HasLearnt()) return stopped;
  const absl::Status saved =
      SaveConclusion(setup_.folder, experiment_->results(), selection, sweep);
  SHUNT_ASSIGN_OR_RETURN(io::BestKnown known, UpdateRecords());
  SHUNT_ASSIGN_OR_RETURN(
      lab::Summary summary,
      lab::Summary::Of(experiment_->results(), {std::move(selection), sweep, view_.where,
                                                view_.group_by, std::move(known)}));
  summary.counts = experiment_->counts();
  if (stopped.ok() || !summary.board.cases().empty() || (view_.json && sweep == nullptr)) {
    SHUNT_ASSIGN_OR_RETURN(const std::string report,
                           lab::Report(summary, view_.json ? "json" : "text"));
    SHUNT_RETURN_IF_ERROR(io::WriteFile("-", report));
  }
  if (absl::IsCancelled(stopped)) {
    LogNote(absl::StrCat(stopped.message(), "; the same command goes on from here"));
    return Exit::kNotFound;
  }
  if (!absl::IsOutOfRange(stopped)) SHUNT_RETURN_IF_ERROR(stopped);
  SHUNT_RETURN_IF_ERROR(saved);
  if (!stopped.ok()) LogNote(stopped.message());
  if (skipped_files_) return Exit::kBadInput;
  return stopped.ok() && sweep != nullptr && sweep->best.empty() ? Exit::kNotFound : Exit::kDone;
}

}  // namespace shunt::cli

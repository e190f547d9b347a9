#include "tools/cli/experiment_flags.h"

#include <algorithm>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/search/status_macros.h"
#include "io/best_known.h"
#include "io/files.h"
#include "tools/cli/signals.h"
#include "tools/games/solve_and_check.h"
#include "tools/lab/features.h"
#include "tools/lab/tables.h"

namespace shunt::cli {
namespace {

constexpr auto kJobs = strategies::Integer(
    "jobs", 0, 1, 1000, "Runs at a time (default: cores over threads); with --slurm, array tasks.");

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

void ViewFlags::Declare(Flags& flags) {
  flags.Values("--where", "CONDITION", where, "Only the cases that meet it, such as 'size>=50'.");
  flags.Values("--group-by", "FEATURE", group_by, "Also score by size, colours and so on.");
  flags.Value("--best-known", "FILE", best_known, "Score against this table of records too.");
  flags.Switch("--json", json, "Print the results as JSON.");
}

void ExperimentFlags::Declare(Flags& flags) {
  flags.Value("--out", "DIR", setup_.folder, "The run folder. The same command resumes it.");
  flags.Require("--out");
  flags.Value("--cases", "DIR", setup_.source.folder, "A folder of puzzles.");
  DeclareGame(flags, "--game", setup_.source.game, "The game, for --seeds.");
  DeclareSeeds(flags, seeds_, "Generate a puzzle for each seed.");
  generator_.Declare(flags);
  DeclareLimits(flags, setup_.limits);
  DeclareNumber(flags, kJobs, "N", [this](double jobs) { setup_.jobs = static_cast<int>(jobs); });
  flags.Value(
      "--shard", "I/N", [this](const std::string& text) { return ParseShard(text, setup_.shard); },
      "Run only every Nth case, from the Ith.");
  flags.Switch("--slurm", slurm_, "Run as Slurm job arrays; --out must be shared with the nodes.");
  flags.Values("--sbatch", "OPTIONS", sbatch_options_,
               "Passed on, as in --sbatch=--partition=short.");
  view_.Declare(flags);
}

absl::StatusOr<const games::Game*> ExperimentFlags::FindCases() {
  lab::CaseSource& source = setup_.source;
  source.generator_options = generator_.values();
  if (source.folder.empty() ? source.game == nullptr || !seeds_
                            : seeds_ || !source.generator_options.empty()) {
    return absl::InvalidArgumentError(
        "give either --cases DIR, or --game and --seeds with the game's options");
  }
  std::vector<std::string> names;
  if (seeds_) {
    for (uint64_t seed = seeds_->first; seed <= seeds_->last; ++seed)
      names.push_back(FileNameFor(seed));
  } else {
    SHUNT_ASSIGN_OR_RETURN(names, io::ListFiles(source.folder));
  }
  SHUNT_ASSIGN_OR_RETURN(lab::Survey survey, SurveyCases(source, names, view_.where));
  for (const absl::Status& error : survey.unreadable) LogError(error.message());
  skipped_files_ = !survey.unreadable.empty();
  cases_ = std::move(survey.cases);
  if (cases_.empty())
    return absl::InvalidArgumentError(view_.where.empty() ? source.folder + ": there are no cases"
                                                          : "no case meets --where");
  for (const std::string& feature : view_.group_by)
    SHUNT_RETURN_IF_ERROR(lab::FeatureOf(cases_.front(), feature).status());
  return source.game;
}

absl::StatusOr<lab::Experiment*> ExperimentFlags::Open(std::span<const lab::Entrant> entrants,
                                                       std::function<lab::Selection()> live) {
  if (!slurm_ && !sbatch_options_.empty())
    return absl::InvalidArgumentError("--sbatch needs --slurm");
  if (slurm_) setup_.sbatch_options.emplace();
  for (const std::string& options : sbatch_options_) {
    SHUNT_ASSIGN_OR_RETURN(const lab::Words words, lab::SplitWords(options));
    setup_.sbatch_options->insert(setup_.sbatch_options->end(), words.begin(), words.end());
  }
  if (!view_.best_known.empty())
    SHUNT_RETURN_IF_ERROR(io::UpdateBestKnown(view_.best_known, {}).status());
  const auto warn = [this](const std::string& warning) {
    live_text_.Show("");
    LogWarning(warning);
  };
  const auto progress = [this, live = std::move(live), watched = OnTerminal()](size_t done,
                                                                               size_t total) {
    if (watched) ShowProgress(done, total, live);
  };
  SHUNT_ASSIGN_OR_RETURN(experiment_, lab::Experiment::Open(setup_, std::move(cases_), entrants,
                                                            {CatchInterrupts(), warn, progress}));
  return experiment_.get();
}

void ExperimentFlags::ShowProgress(size_t done, size_t total,
                                   const std::function<lab::Selection()>& live) {
  constexpr size_t kRowsShown = 8;
  const search::Clock::time_point now = search::Clock::now();
  if (done == 0) batch_start_ = now;
  if (now < next_shown_) return;
  io::Table table = StandingsTable(lab::Scoreboard(experiment_->results(), live()));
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

absl::StatusOr<lab::Scoreboard> ExperimentFlags::Score(const lab::Selection& selection) {
  live_text_.Show("");
  const lab::Scoreboard board(experiment_->results(), selection);
  if (view_.best_known.empty()) return board;
  SHUNT_ASSIGN_OR_RETURN(const io::BestKnown known,
                         io::UpdateBestKnown(view_.best_known, board.Records()));
  return lab::Scoreboard(experiment_->results(), selection, known);
}

absl::StatusOr<Exit> ExperimentFlags::Finish(const absl::Status& stopped) const {
  if (absl::IsCancelled(stopped)) {
    LogNote(absl::StrCat(stopped.message(), "; the same command goes on from here"));
    return Exit::kNotFound;
  }
  if (!absl::IsOutOfRange(stopped)) SHUNT_RETURN_IF_ERROR(stopped);
  if (!stopped.ok()) LogNote(stopped.message());
  return skipped_files_ ? Exit::kBadInput : Exit::kDone;
}

}  // namespace shunt::cli

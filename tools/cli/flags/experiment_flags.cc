#include "tools/cli/flags/experiment_flags.h"

#include <filesystem>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/status_macros.h"
#include "io/encoding.h"
#include "tools/games/registry.h"

namespace shunt::cli {
namespace {

using Stream = lab::ProblemOptions::Stream;

constexpr auto kJobs = strategies::Integer("jobs", 0, 1, 1000,
                                           "Runs at a time (default: the cores divided by "
                                           "--threads). With --slurm, the number of array tasks.");
constexpr auto kRepeats = strategies::Integer(
    "repeats", 1, 1, 1000,
    "Run each case so many times, with solver seeds from --seed upwards (default 1).");
constexpr auto kMemoryLimit =
    strategies::Real("memory-limit", 0, 1, 1e8, "A run that holds more memory than this fails.");
constexpr auto kLeastScore =
    strategies::Real("least-score", 0, -1e300, 1e300,
                     "The lowest score that is not a failure (default: any above 0).");

constexpr auto kGrace =
    strategies::Real("grace", 0, 1e-3, 1e7,
                     "Send a command SIGTERM at the time limit, and SIGKILL so much later. An "
                     "answer in between counts, except by time.");

absl::Status ParseExitCodes(const std::string& text, std::set<int>& codes) {
  for (const absl::string_view word : absl::StrSplit(text, ',')) {
    int code = 0;
    if (!absl::SimpleAtoi(word, &code) || code < 0 || code > 255)
      return absl::InvalidArgumentError(
          absl::StrCat("--ok-exit takes exit codes from 0 to 255, as in 10,20, not '", word, "'"));
    if (code != 0) codes.insert(code);
  }
  return absl::OkStatus();
}

absl::Status ParseShard(const std::string& text, std::optional<io::Shard>& shard) {
  const std::pair<absl::string_view, absl::string_view> parts =
      absl::StrSplit(text, absl::MaxSplits('/', 1));
  int number = 0;
  int count = 0;
  if (!absl::SimpleAtoi(parts.first, &number) || !absl::SimpleAtoi(parts.second, &count) ||
      number < 1 || number > count)
    return absl::InvalidArgumentError(
        absl::StrCat("--shard must be I/N with I from 1 to N, not '", text, "'"));
  shard = {number - 1, count};
  return absl::OkStatus();
}

bool RanksByTime(const lab::Request& request) {
  if (request.view.rank_by) return request.view.rank_by == io::Measure::kTime;
  absl::StatusOr<io::RunFolder> folder = io::RunFolder::Open(request.folder);
  const auto ignore = [](const auto& /*anything*/) {};
  return folder.ok() && folder->ReadNew(ignore, ignore).ok() &&
         folder->conclusion().rank_by == io::Measure::kTime;
}

}  // namespace

void DeclareMeasure(Flags& flags, std::optional<io::Measure>& measure) {
  flags.Choice(
      "--rank-by,--tune", {io::kMeasureNames.begin(), io::kMeasureNames.end()},
      [&measure](size_t choice) { measure = static_cast<io::Measure>(choice); },
      "Rank by each value's ratio to the best, by the sum of the values, or by time with a failure "
      "as twice the limit. "
      "The default is what the folder's experiments were last given, or else value.");
}

void DeclareView(Flags& flags, lab::View& view, bool& json, const std::string& baseline_help) {
  flags.Section("Results");
  DeclareMeasure(flags, view.rank_by);
  flags.Values("--where", "CONDITION", view.where,
               "Only the runs whose case or swept parameter meets it, as in 'size>=50'.");
  flags.Values("--group-by", "FEATURE", view.group_by,
               "Also score by size, colours or the like, or by a swept parameter.");
  flags.Value("--baseline", "NAME", view.baseline, baseline_help);
  flags.Value("--best-known", "FILE", view.best_known,
              "Score against this table of records too. compare and sweep add theirs to it.");
  flags.Switch("--json", json, "Print the results as JSON.");
}

void ExperimentFlags::Declare(Flags& flags, const std::string& baseline_help) {
  flags.Config("shunt.toml", "--out", {"--maximise", "--minimise"},
               "Read flags from this TOML file too, as in time-limit = 2. With neither --config "
               "nor --out, shunt.toml is read.");
  flags.Value("--out", "DIR", request_.folder, "The run folder, which keeps every run.");
  flags.Require("--out");
  DeclareProblem(flags);
  DeclareRunning(flags);
  DeclareView(flags, request_.view, json_, baseline_help);
}

void ExperimentFlags::DeclareProblem(Flags& flags) {
  lab::ProblemOptions& problem = request_.problem;
  const auto set_game = [&problem](const std::string& name) {
    problem.game = name;
    if (name.empty() || name == lab::kCustom || games::FindGame(name).ok()) return absl::OkStatus();
    return absl::InvalidArgumentError(
        absl::StrCat(games::FindGame(name).status().message(), ", ", lab::kCustom));
  };
  flags.Section("Cases");
  flags.Value("--game", absl::StrCat(GameChoices(), "|", lab::kCustom), set_game,
              "One of the games, or a problem of your own.");
  flags.Values("--cases", "DIR", request_.case_folders,
               "Folders with a file for each case, or single files.");
  DeclareSeeds(flags, request_.seeds,
               "Generate a case from each of these seeds, as in 3,17,40..45. With --cases, take "
               "the files that they name.");
  DeclareGeneratorOptions(flags, problem.generator_options);
  flags.Section("With --game custom");
  flags.Switch("--maximise,--maximize", maximise_, "A higher Score is better.");
  flags.Switch("--minimise,--minimize", minimise_, "A lower Score is better.");
  flags.Value("--generator", "COMMAND", problem.generator, "Prints the case of {case_seed}.");
  flags.Value("--scorer", "COMMAND", problem.scorer,
              "Prints 'Score = N' for the files {case} and {answer}. Without one, the solver's own "
              "Score is believed.");
  flags.Value("--picture", "FILE", problem.picture,
              "A file that the scorer writes, such as vis.html, to keep with each run.");
  flags.Value("--score-pattern", "REGEX", problem.score_pattern,
              "Its first group is the score, in place of 'Score = N'.");
  flags.Choice(
      "--score-from", {"stdout", "stderr"},
      [&problem](size_t choice) {
        problem.score_from = choice == 0 ? Stream::kStdout : Stream::kStderr;
      },
      "The stream whose score counts. By default the two must agree.");
  DeclareNumber(flags, kLeastScore, "N", [&problem](double least) { problem.least_score = least; });
  flags.Switch("--any-score", problem.objective.by_rank,
               "Accept a Score of 0 or less, and compare by rank.");
}

void ExperimentFlags::DeclareRunning(Flags& flags) {
  const auto set_comment = [this](const std::string& text) {
    request_.comment = text;
    return absl::OkStatus();
  };
  flags.Section("Each run");
  DeclareLimits(flags, request_.limits);
  DeclareNumber(flags, kMemoryLimit, "MB",
                [this](double megabytes) { request_.limits.memory_mb = megabytes; });
  DeclareNumber(flags, kGrace, "SECONDS",
                [this](double seconds) { request_.limits.grace = seconds; });
  flags.Value(
      "--ok-exit", "CODES",
      [this](const std::string& text) { return ParseExitCodes(text, request_.limits.ok_exits); },
      "A command's exit codes that are no failure, beside 0, as in 10,20.");
  DeclareNumber(flags, kRepeats, "N",
                [this](double repeats) { request_.repeats = static_cast<int>(repeats); });
  flags.Section("Versions and stored runs");
  flags.Value("--comment", "TEXT", set_comment,
              "A note to keep with this version of each command.");
  flags.Value(
      "--build", "COMMAND", build_,
      "Run once for a new version. {build} is that version's own folder, here and in its command.");
  flags.Switch("--resume", request_.resumes,
               "Go on with each command's newest version, and do not begin a new one.");
  flags.Switch("--retry-failed", request_.retries_failures,
               "Resume, and make the failed runs again.");
  flags.Values("--fresh", "NAME", request_.fresh, "Reuse none of this strategy's runs.");
  flags.Values("--watch", "PATH", request_.watched,
               "A file or folder that the commands use. A change to it ends a version.");
  flags.Switch("--no-keep", request_.discards_outputs, "Keep no inputs, answers or stderr.");
  flags.Section("Many runs at once");
  DeclareNumber(flags, kJobs, "N", [this](double jobs) { request_.jobs = static_cast<int>(jobs); });
  flags.Value(
      "--shard", "I/N",
      [this](const std::string& text) { return ParseShard(text, request_.shard); },
      "Run only every Nth case, from the Ith.");
  flags.Switch("--slurm", slurm_, "Run as Slurm job arrays; --out must be shared with the nodes.");
  flags.Values("--sbatch", "OPTIONS", sbatch_options_,
               "Options for sbatch, as in --sbatch=--partition=short.");
}

absl::Status ExperimentFlags::CheckProblem() const {
  const lab::ProblemOptions& problem = request_.problem;
  const bool is_custom = problem.game == lab::kCustom;
  const bool generates = !problem.generator_options.empty() || !problem.generator.empty();
  const std::string commands = problem.generator + problem.scorer + problem.score_pattern;
  const std::filesystem::path picture = std::filesystem::path(problem.picture).lexically_normal();
  for (const auto& [is_given, flag] : std::initializer_list<std::pair<bool, const char*>>{
           {maximise_, "maximise"},
           {minimise_, "minimise"},
           {problem.objective.by_rank, "any-score"},
           {!problem.generator.empty(), "generator"},
           {!problem.scorer.empty(), "scorer"},
           {!picture.empty(), "picture"},
           {!problem.score_pattern.empty(), "score-pattern"},
           {problem.score_from != Stream::kEither, "score-from"},
           {problem.least_score.has_value(), "least-score"}}) {
    if (is_given && !is_custom)
      return absl::InvalidArgumentError(absl::StrCat("--", flag, " needs --game custom"));
  }
  if (is_custom && !problem.generator_options.empty())
    return absl::InvalidArgumentError("a custom problem has no option --" +
                                      problem.generator_options.begin()->first);
  for (const auto& [is_wrong, cause] : std::initializer_list<std::pair<bool, const char*>>{
           {request_.case_folders.empty() ? problem.game.empty() || request_.seeds.empty()
                                          : generates,
            "give either --cases DIR, or --game and --seeds with the game's options"},
           {is_custom && maximise_ == minimise_ && (maximise_ || !RanksByTime(request_)),
            "--game custom needs one of --maximise and --minimise, or --rank-by time"},
           {io::ValidUtf8(commands) != commands,
            "--generator, --scorer and --score-pattern must be UTF-8"},
           {!picture.empty() && problem.scorer.empty(),
            "--picture needs --scorer, which writes the file"},
           {!picture.empty() && request_.discards_outputs, "--picture cannot go with --no-keep"},
           {!picture.empty() && (picture.is_absolute() || *picture.begin() == ".."),
            "--picture must be within the folder that the scorer runs in, so that each run has its "
            "own"},
           {request_.until_clear && request_.shard, "--until-clear cannot go with --shard"},
           {!slurm_ && !sbatch_options_.empty(), "--sbatch needs --slurm"},
           {request_.shard && !request_.fresh.empty(),
            "--fresh cannot go with --shard, since each shard would set the others' runs aside"}}) {
    if (is_wrong) return absl::InvalidArgumentError(cause);
  }
  return absl::OkStatus();
}

absl::StatusOr<lab::Request> ExperimentFlags::ToRequest() const {
  SHUNT_RETURN_IF_ERROR(CheckProblem());
  lab::Request request = request_;
  request.resumes |= request.retries_failures;
  request.problem.picture = std::filesystem::path(request.problem.picture).lexically_normal();
  if (request.problem.game == lab::kCustom) {
    request.problem.objective.kind =
        maximise_ ? io::Objective::Kind::kMaximise : io::Objective::Kind::kMinimise;
    request.problem.objective.verified = !request.problem.scorer.empty();
  }
  SHUNT_ASSIGN_OR_RETURN(request.build, lab::SplitWords(build_));
  if (slurm_) request.sbatch_options.emplace();
  for (const std::string& options : sbatch_options_) {
    SHUNT_ASSIGN_OR_RETURN(const lab::Words words, lab::SplitWords(options));
    if (request.sbatch_options)
      request.sbatch_options->insert(request.sbatch_options->end(), words.begin(), words.end());
  }
  return request;
}

}  // namespace shunt::cli

// A user's own problem, whose cases and scores come from the user's commands.

#include <filesystem>
#include <map>
#include <mutex>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/files.h"
#include "io/stored/fingerprint.h"
#include "tools/lab/problems/problem.h"
#include "tools/lab/process/subprocess.h"

namespace shunt::lab {
namespace {

constexpr double kToolSeconds = 600;  // For a generator or a scorer.
constexpr size_t kMaxInputBytes = size_t{1} << 30;
constexpr size_t kMaxGeneratedBytes = size_t{256} << 20;
constexpr size_t kMaxRememberedBytes = size_t{64} << 20;

std::string Complaint(const Execution& run) {
  const absl::string_view said =
      absl::StripAsciiWhitespace(run.last_errors.empty() ? run.output : run.last_errors);
  return absl::StrCat(run.DescribeEnd(), said.empty() ? "" : "; ",
                      said.substr(said.size() - std::min<size_t>(said.size(), 1000)));
}

absl::StatusOr<Words> CommandOf(const std::string& flag, const std::string& text) {
  if (text.empty()) return Words();
  SHUNT_ASSIGN_OR_RETURN(Words words, SplitWords(text));
  if (words.empty()) return absl::InvalidArgumentError(flag + " needs a command");
  SHUNT_RETURN_IF_ERROR(FindProgram(words.front()).status());
  return words;
}

class UsersProblem final : public Problem {
 public:
  using Problem::Problem;

  absl::Status Prepare() {
    SHUNT_ASSIGN_OR_RETURN(generator_, CommandOf("--generator", plan().generator));
    SHUNT_ASSIGN_OR_RETURN(scorer_, CommandOf("--scorer", plan().scorer));
    SHUNT_ASSIGN_OR_RETURN(score_reader_, io::ScoreLines::For(plan().score_pattern));
    if (!generator_.empty() && !HasPlaceholder(generator_, "case_seed")) {
      return absl::InvalidArgumentError(
          "--generator needs {case_seed} in its command, or every case would be the same");
    }
    if (scorer_.empty()) return absl::OkStatus();
    SHUNT_ASSIGN_OR_RETURN(scorers_parent_, parents_.StandInForParents());
    return absl::OkStatus();
  }

  Words scorer() const override { return scorer_; }
  io::ScoreLines NewScoreReader() const override { return score_reader_; }
  bool has_inputs() const override { return plan().has_files || !generator_.empty(); }
  bool knows_features() const override { return false; }

  absl::StatusOr<Case> Load(const CaseSource& source) const override {
    Case loaded{{source.name}, source.path, "", has_inputs()};
    const std::string seed = absl::StrCat(SeedOf(source.name).value_or(0));
    if (!source.path.empty()) {
      SHUNT_ASSIGN_OR_RETURN(loaded.input, io::ReadBytes(source.path, kMaxInputBytes));
    } else if (!generator_.empty()) {
      SHUNT_ASSIGN_OR_RETURN(loaded.input, Generate(seed));
    }
    loaded.record.fingerprint = io::Fingerprint(has_inputs() ? loaded.input : "seed " + seed);
    return loaded;
  }

  absl::StatusOr<Judgement> Judge(const Case& /*input*/, const std::string& answer,
                                  const io::ScoreLines& errors, io::TextFields values,
                                  const std::atomic<bool>& cancelled) const override {
    Judgement own = ReadScore(answer, errors);
    if (scorer_.empty()) return own;
    ScratchFolder answer_folder;
    SHUNT_ASSIGN_OR_RETURN(values["answer"], answer_folder.Write("shunt-answer.txt", answer));
    ScratchFolder workplace(scorers_parent_);
    SHUNT_RETURN_IF_ERROR(workplace.StandInForWorkingFolder(plan().picture));
    Launch launch{Fill(scorer_, values), answer, kToolSeconds, &cancelled};
    SHUNT_ASSIGN_OR_RETURN(launch.folder, workplace.Path());
    io::ScoreLines scorers_errors = score_reader_;
    launch.on_error_line = [&](absl::string_view line) { scorers_errors.ReadLine(line); };
    SHUNT_ASSIGN_OR_RETURN(const Execution scoring, Execute(launch));

    Judgement judgement = ReadScore(scoring.output, scorers_errors);
    if (!scoring.succeeded() && judgement.cause != "wrong answer") {
      judgement = {std::nullopt, "no score", "from the scorer: " + Complaint(scoring)};
    } else if (!judgement.solvers_reason.empty()) {
      judgement.details.insert(0, std::exchange(judgement.solvers_reason, "") + "; ");
    }
    judgement.scorer_in_doubt = judgement.cause == "no score";
    io::AddFeatures(judgement.features, own.features);
    judgement.features = std::move(own.features);
    if (!plan().picture.empty())
      judgement.picture = io::ReadBytes(launch.folder + "/" + plan().picture).value_or("");
    return judgement;
  }

 private:
  // A generator may take longer than the solver, so its cases are remembered while they fit.
  absl::StatusOr<std::string> Generate(const std::string& seed) const {
    if (const std::lock_guard lock(mutex_); generated_.contains(seed)) return generated_.at(seed);
    SHUNT_ASSIGN_OR_RETURN(Execution run,
                           Execute({.command = Fill(generator_, {{"case_seed", seed}}),
                                    .seconds = kToolSeconds,
                                    .output_bytes = kMaxGeneratedBytes}));
    if (!run.succeeded() || run.output.empty()) {
      return absl::UnavailableError(
          absl::StrCat("the generator made no case of seed ", seed, ": ", Complaint(run)));
    }
    const std::lock_guard lock(mutex_);
    generated_bytes_ += run.output.size();
    if (generated_bytes_ <= kMaxRememberedBytes) generated_.emplace(seed, run.output);
    return std::move(run.output);
  }

  // From both streams of a solver or a scorer.
  [[nodiscard]] Judgement ReadScore(const std::string& output, const io::ScoreLines& errors) const {
    using Stream = ProblemPlan::Stream;
    io::ScoreLines out = score_reader_;
    out.Read(output);
    const Stream from = plan().score_from;
    const bool on_stdout = from == Stream::kEither ? !errors.score() : from == Stream::kStdout;
    const auto& [score, other] =
        on_stdout ? std::tie(out.score(), errors.score()) : std::tie(errors.score(), out.score());
    Judgement judgement{.cause = "no score", .features = out.features()};
    io::AddFeatures(errors.features(), judgement.features);
    if (!score) {
      judgement.details =
          "it printed no line like 'Score = N'; --score-pattern and --score-from say what to read";
    } else if (!score->value) {
      judgement.details =
          absl::StrCat("'", score->line, "' ", score->doubt, "; --score-pattern says what to read");
    } else if (from == Stream::kEither && other && other->value != score->value) {
      judgement.details = absl::StrCat("stdout has '", other->line, "' but stderr has '",
                                       score->line, "'; --score-from says which counts");
    } else if (plan().least_score ? *score->value >= *plan().least_score
                                  : *score->value > 0 || plan().objective.by_rank) {
      return {.value = score->value, .features = std::move(judgement.features)};
    } else {
      judgement.cause = "wrong answer";
      judgement.details = score->line + " (--least-score sets the lowest score that counts)";
    }
    judgement.solvers_reason = (on_stdout ? out : errors).reason();
    if (judgement.solvers_reason.empty())
      judgement.solvers_reason = (on_stdout ? errors : out).reason();
    return judgement;
  }

  Words generator_;
  Words scorer_;
  io::ScoreLines score_reader_;
  ScratchFolder parents_;
  std::string scorers_parent_;  // Within that.
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::string> generated_;  // By seed.
  mutable size_t generated_bytes_ = 0;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Problem>> CustomProblem(const ProblemPlan& plan) {
  auto problem = std::make_unique<UsersProblem>(plan);
  SHUNT_RETURN_IF_ERROR(problem->Prepare());
  return problem;
}

}  // namespace shunt::lab

// A user's own problem, whose cases and scores come from the user's commands.

#include <map>
#include <mutex>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/files.h"
#include "io/stored/identity.h"
#include "tools/lab/problems/problem.h"
#include "tools/lab/process/stop.h"
#include "tools/lab/process/workplace.h"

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
    SHUNT_ASSIGN_OR_RETURN(generator_, CommandOf("--generator", options().generator));
    SHUNT_ASSIGN_OR_RETURN(scorer_, CommandOf("--scorer", options().scorer));
    SHUNT_ASSIGN_OR_RETURN(score_reader_, io::ScoreLines::For(options().score_pattern));
    if (!generator_.empty() && !HasPlaceholder(generator_, "case_seed")) {
      return absl::InvalidArgumentError(
          "--generator needs {case_seed} in its command, or every case would be the same");
    }
    return absl::OkStatus();
  }

  Words scorer() const override { return scorer_; }
  io::ScoreLines NewScoreReader() const override { return score_reader_; }
  bool has_inputs() const override { return options().has_files || !generator_.empty(); }
  bool knows_features() const override { return false; }

  absl::StatusOr<Case> Load(const CaseSource& source,
                            const std::atomic<bool>& cancelled) const override {
    Case loaded{source, "", has_inputs()};
    const std::string seed = absl::StrCat(SeedOf(source.name).value_or(0));
    if (!source.path.empty()) {
      SHUNT_ASSIGN_OR_RETURN(loaded.input, io::ReadBytes(source.path, kMaxInputBytes));
    } else if (!generator_.empty()) {
      SHUNT_ASSIGN_OR_RETURN(loaded.input, Generate(seed, cancelled));
    }
    loaded.fingerprint = io::Fingerprint(has_inputs() ? loaded.input : "seed " + seed);
    return loaded;
  }

  absl::StatusOr<Judgement> Judge(const Case& /*input*/, const std::string& answer,
                                  const io::ScoreLines& errors, io::TextFields values,
                                  const std::atomic<bool>& cancelled) const override {
    Judgement own = ReadScore(answer, errors);
    if (scorer_.empty()) return own;
    ScratchFolder answer_folder;
    SHUNT_ASSIGN_OR_RETURN(values["answer"], answer_folder.Write("shunt-answer.txt", answer));
    Launch launch{Fill(scorer_, values), answer, kToolSeconds, &cancelled};
    io::ScoreLines scorers_errors = score_reader_;
    launch.on_error_line = [&](absl::string_view line) { scorers_errors.ReadLine(line); };
    SHUNT_ASSIGN_OR_RETURN(Workplace::Visit visit, workplace_.Run(launch));
    if (cancelled) return Interrupted();

    const Execution& scoring = visit.execution;
    Judgement judgement = ReadScore(scoring.output, scorers_errors);
    if (!scoring.succeeded() && judgement.cause != io::Cause::kWrongAnswer) {
      judgement = {std::nullopt, io::Cause::kNoScore, "from the scorer: " + Complaint(scoring)};
    } else if (!judgement.solvers_reason.empty()) {
      judgement.details.insert(0, std::exchange(judgement.solvers_reason, "") + "; ");
    }
    io::AddFeatures(judgement.features, own.features);
    judgement.features = std::move(own.features);
    judgement.picture = std::move(visit.picture);
    return judgement;
  }

 private:
  // A generator may take longer than the solver, so its cases are remembered while they fit.
  absl::StatusOr<std::string> Generate(const std::string& seed,
                                       const std::atomic<bool>& cancelled) const {
    if (const std::lock_guard lock(mutex_); generated_.contains(seed)) return generated_.at(seed);
    SHUNT_ASSIGN_OR_RETURN(Execution run,
                           Execute({.command = Fill(generator_, {{"case_seed", seed}}),
                                    .seconds = kToolSeconds,
                                    .cancelled = &cancelled,
                                    .output_bytes = kMaxGeneratedBytes}));
    if (cancelled) return Interrupted();
    if (!run.succeeded() || run.output.empty()) {
      return absl::UnavailableError(
          absl::StrCat("the generator made no case of seed ", seed, ": ", Complaint(run)));
    }
    const std::lock_guard lock(mutex_);
    generated_bytes_ += run.output.size();
    if (generated_bytes_ <= kMaxRememberedBytes) generated_.emplace(seed, run.output);
    return std::move(run.output);
  }

  // Reads the score from both streams of a solver or a scorer.
  [[nodiscard]] Judgement ReadScore(const std::string& output, const io::ScoreLines& errors) const {
    using Stream = ProblemOptions::Stream;
    io::ScoreLines out = score_reader_;
    out.Read(output);
    const Stream from = options().score_from;
    const bool on_stdout = from == Stream::kEither ? !errors.score() : from == Stream::kStdout;
    const auto& [score, other] =
        on_stdout ? std::tie(out.score(), errors.score()) : std::tie(errors.score(), out.score());
    Judgement judgement{.cause = io::Cause::kNoScore, .features = out.features()};
    io::AddFeatures(errors.features(), judgement.features);
    if (!score) {
      judgement.unscored = true;
      judgement.details =
          "it printed no line like 'Score = N'; --score-pattern and --score-from say what to read";
    } else if (!score->value) {
      judgement.details =
          absl::StrCat("'", score->line, "' ", score->doubt, "; --score-pattern says what to read");
    } else if (from == Stream::kEither && other && other->value != score->value) {
      judgement.details = absl::StrCat("stdout has '", other->line, "' but stderr has '",
                                       score->line, "'; --score-from says which counts");
    } else if (options().Accepts(*score->value)) {
      return {.value = score->value, .features = std::move(judgement.features)};
    } else {
      judgement.cause = io::Cause::kWrongAnswer;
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
  mutable Workplace workplace_{options().picture};
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::string> generated_;  // By seed.
  mutable size_t generated_bytes_ = 0;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Problem>> CustomProblem(const ProblemOptions& options) {
  auto problem = std::make_unique<UsersProblem>(options);
  SHUNT_RETURN_IF_ERROR(problem->Prepare());
  return problem;
}

}  // namespace shunt::lab

#include <cmath>
#include <filesystem>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/search/status_macros.h"
#include "io/files.h"
#include "io/stored/fingerprint.h"
#include "tools/lab/problems/problem.h"
#include "tools/lab/process/scratch_folder.h"

namespace shunt::lab {
namespace {

constexpr double kToolSeconds = 600;  // For a generator or a scorer.
constexpr size_t kMaxInputBytes = size_t{1} << 30;
constexpr size_t kMaxRememberedBytes = size_t{64} << 20;
constexpr int kCannotRun = 126;  // As shells say it; 127 is "not found".

// So that the command finds its files from another folder. It takes a word apart as in
// `--table=data` and `-cp bin:lib`.
Words WithAbsolutePaths(Words command) {
  for (std::string& word : command) {
    const bool is_program = &word == command.data();
    const size_t first = word.starts_with('-') ? std::min(word.find('='), word.size() - 1) + 1 : 0;
    std::vector<std::string> parts = absl::StrSplit(word.substr(first), ':');
    for (std::string& part : parts) {
      if (std::error_code error;
          (!is_program || absl::StrContains(part, '/')) && std::filesystem::exists(part, error)) {
        part = std::filesystem::absolute(part);
      }
    }
    word = word.substr(0, first) + absl::StrJoin(parts, ":");
  }
  return command;
}

std::string Complaint(const Execution& run) {
  const absl::string_view said =
      absl::StripAsciiWhitespace(run.last_errors.empty() ? run.output : run.last_errors);
  return absl::StrCat(run.DescribeEnd(), said.empty() ? "" : "; ",
                      said.substr(said.size() - std::min<size_t>(said.size(), 1000)));
}

class UsersProblem final : public Problem {
 public:
  UsersProblem(Words generator, Words scorer, bool any_score, std::string folder)
      : generator_(std::move(generator)),
        scorer_(std::move(scorer)),
        any_score_(any_score),
        folder_(std::move(folder)) {}

  strategies::Catalogue catalogue() const override { return {}; }
  Words scorer() const override { return scorer_; }
  bool has_inputs() const override { return !folder_.empty() || !generator_.empty(); }
  bool knows_features() const override { return false; }

  absl::StatusOr<Case> Load(const std::string& name) const override {
    Case loaded{{name}};
    const std::string seed = absl::StrCat(SeedOf(name).value_or(0));
    if (!folder_.empty()) {
      loaded.path = std::filesystem::path(folder_) / name;
      SHUNT_ASSIGN_OR_RETURN(loaded.input, io::ReadBytes(loaded.path, kMaxInputBytes));
    } else if (!generator_.empty()) {
      SHUNT_ASSIGN_OR_RETURN(loaded.input, Generate(seed));
    }
    loaded.record.fingerprint = io::Fingerprint(has_inputs() ? loaded.input : "seed " + seed);
    return loaded;
  }

  absl::StatusOr<Judgement> Judge(const Case& /*input*/, const Execution& run,
                                  const ScoreLines& said, io::TextFields values,
                                  const std::atomic<bool>& cancelled) const override {
    ScoreLines solver;
    solver.Read(run.output);
    solver.Add(said);
    if (scorer_.empty()) return JudgementOf(solver);

    ScratchFolder scratch;
    SHUNT_ASSIGN_OR_RETURN(values["answer"], scratch.Write("shunt-answer.txt", run.output));
    ScoreLines errors;
    Launch launch{Fill(WithAbsolutePaths(scorer_), values), run.output, kToolSeconds};
    SHUNT_ASSIGN_OR_RETURN(launch.folder, scratch.Path());
    launch.cancelled = &cancelled;
    launch.on_error_line = [&errors](absl::string_view line) { errors.ReadLine(line); };
    SHUNT_ASSIGN_OR_RETURN(const Execution scoring, Execute(launch));
    if (scoring.end != Execution::End::kExited || scoring.code == kCannotRun ||
        scoring.code == kCannotRun + 1) {
      return absl::UnavailableError("the scorer is broken: " + Complaint(scoring));
    }
    ScoreLines scorer;
    scorer.Read(scoring.output);
    scorer.Add(errors);
    Judgement judgement = JudgementOf(scorer);
    if (!scorer.score() || (judgement.value && scoring.code != 0)) {
      judgement = {std::nullopt,
                   "no score",
                   "from the scorer: " + Complaint(scoring),
                   {},
                   /*scorer_in_doubt=*/true};
    }
    solver.Add(scorer);
    judgement.features = solver.features();
    return judgement;
  }

 private:
  // A generator may take longer than the solver, so its cases are remembered while they fit.
  absl::StatusOr<std::string> Generate(const std::string& seed) const {
    if (const std::lock_guard lock(mutex_); generated_.contains(seed)) return generated_.at(seed);
    SHUNT_ASSIGN_OR_RETURN(Execution run,
                           Execute({Fill(generator_, {{"case_seed", seed}}), "", kToolSeconds}));
    if (!run.succeeded() || run.output.empty()) {
      return absl::UnavailableError(
          absl::StrCat("the generator made no case of seed ", seed, ": ", Complaint(run)));
    }
    const std::lock_guard lock(mutex_);
    generated_bytes_ += run.output.size();
    if (generated_bytes_ <= kMaxRememberedBytes) generated_.emplace(seed, run.output);
    return std::move(run.output);
  }

  [[nodiscard]] Judgement JudgementOf(const ScoreLines& lines) const {
    const std::optional<double> score = lines.score();
    if (!score) return {std::nullopt, "no score", "it printed no 'Score = N'", lines.features()};
    if (std::isnan(*score))
      return {std::nullopt, "no score", "what follows 'Score =' is not a plain number",
              lines.features()};
    if (*score > 0 || any_score_) return {score, "", "", lines.features()};
    return {std::nullopt, "wrong answer",
            absl::StrCat(lines.reason(), lines.reason().empty() ? "" : "; ", "Score = ", *score),
            lines.features()};
  }

  Words generator_;
  Words scorer_;
  bool any_score_;
  std::string folder_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::string> generated_;  // By seed.
  mutable size_t generated_bytes_ = 0;
};

absl::StatusOr<Words> CommandIn(const io::TextFields& settings, const std::string& name) {
  if (!settings.contains(name)) return Words();
  SHUNT_ASSIGN_OR_RETURN(Words words, SplitWords(settings.at(name)));
  if (words.empty())
    return absl::InvalidArgumentError(absl::StrCat("--", name, " needs a command"));
  SHUNT_RETURN_IF_ERROR(FindProgram(words.front()).status());
  return words;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Problem>> CustomProblem(const io::TextFields& settings,
                                                       std::string folder) {
  SHUNT_ASSIGN_OR_RETURN(Words generator, CommandIn(settings, "generator"));
  SHUNT_ASSIGN_OR_RETURN(Words scorer, CommandIn(settings, "scorer"));
  if (!generator.empty() && !HasPlaceholder(generator, "case_seed")) {
    return absl::InvalidArgumentError(
        "--generator needs {case_seed} in its command, or every case would be the same");
  }
  return std::make_unique<UsersProblem>(std::move(generator), std::move(scorer),
                                        settings.contains("any-score"), std::move(folder));
}

}  // namespace shunt::lab

// What the lab needs of a game or of a user's own problem.

#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "io/score_lines.h"
#include "io/stored/run_folder.h"
#include "tools/games/game.h"
#include "tools/games/run_limits.h"
#include "tools/lab/process/scratch_folder.h"
#include "tools/lab/process/words.h"

namespace shunt::lab {

// What --game calls a problem of the user's own.
inline constexpr absl::string_view kCustom = "custom";

struct ProblemOptions : io::ProblemSettings {
  enum class Stream : uint8_t { kEither, kStdout, kStderr };

  // Whether a value counts, and is not the sign of a wrong answer.
  [[nodiscard]] bool Accepts(double value) const {
    return least_score ? value >= *least_score
                       : value > 0 || objective.by_rank || objective.counts_moves();
  }

  bool has_files = false;  // Otherwise the cases are seeds.
  std::string score_pattern;
  Stream score_from = Stream::kEither;
  std::optional<double> least_score;
  std::string picture;
};

// A case is known by a file's name, which for a seed is what `generate --seeds` would call it.
struct CaseSource : io::CaseRecord {
  std::string path;  // The case's file, if it has one.
};

struct Case : CaseSource {
  std::string input;              // What a command gets on stdin.
  bool is_worth_keeping = false;  // It has an input that shunt alone cannot make again.
  std::unique_ptr<games::Case>
      puzzle;  // It is null unless shunt's own strategies can solve the case.
};

// What is made of a command's answer.
struct Judgement {
  std::optional<double> value;
  io::Cause cause = io::Cause::kNone;
  std::string details;
  std::string solvers_reason;  // In the solver's own words, which may be private.
  io::Features features;
  std::string picture;
  bool unscored = false;  // As in io::Measurement.
};

// Any thread may call a problem.
class Problem {
 public:
  static absl::StatusOr<std::unique_ptr<Problem>> Make(const ProblemOptions& options);
  explicit Problem(ProblemOptions options) : options_(std::move(options)) {}
  virtual ~Problem() = default;

  [[nodiscard]] const ProblemOptions& options() const { return options_; }
  [[nodiscard]] virtual strategies::Catalogue catalogue() const { return {}; }
  // The command that judges, if there is one.
  [[nodiscard]] virtual Words scorer() const { return {}; }
  [[nodiscard]] virtual io::ScoreLines NewScoreReader() const { return {}; }
  [[nodiscard]] virtual bool has_inputs() const { return true; }
  // If this is false, a case's features are known only once it has been run.
  [[nodiscard]] virtual bool knows_features() const { return true; }
  [[nodiscard]] virtual absl::StatusOr<Case> Load(const CaseSource& source,
                                                  const std::atomic<bool>& cancelled) const = 0;
  // `errors` has read the command's stderr, and `values` are those of its placeholders. An error is
  // the lab's trouble, and says nothing of the solver.
  [[nodiscard]] virtual absl::StatusOr<Judgement> Judge(
      const Case& input, const std::string& answer, const io::ScoreLines& errors,
      io::TextFields values, const std::atomic<bool>& cancelled) const = 0;

  // Returns the values of the placeholders in the command and the scorer. Those that need files get
  // them in `scratch`.
  absl::StatusOr<io::TextFields> Placeholders(const Words& command, const Case& input,
                                              const games::RunLimits& limits,
                                              ScratchFolder& scratch) const;

 private:
  ProblemOptions options_;
};

absl::StatusOr<std::unique_ptr<Problem>> GameProblem(const ProblemOptions& options);
absl::StatusOr<std::unique_ptr<Problem>> CustomProblem(const ProblemOptions& options);

// The number that a case's file is named by, as 7 for 0007.txt.
std::optional<uint64_t> SeedOf(const std::string& name);
std::string FileNameFor(uint64_t seed);

}  // namespace shunt::lab

#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "io/stored/run_folder.h"
#include "tools/games/game.h"
#include "tools/lab/problems/score_lines.h"
#include "tools/lab/process/subprocess.h"

namespace shunt::lab {

// One input. It is known by a file's name, which for a seed is what `generate --seeds` would call
// it.
struct Case {
  io::CaseRecord record;
  std::string input;                    // What a command gets on stdin.
  std::string path;                     // Of its file, if it has one.
  std::unique_ptr<games::Case> puzzle;  // If shunt's own strategies can solve it,
  absl::string_view game;               // and then its game.
};

// What is made of a command's answer.
struct Judgement {
  std::optional<double> value;
  std::string cause;  // If there is no value.
  std::string details;
  io::Features features;
  // The scorer gave no score, which is the answer's fault only if the scorer works at all.
  bool scorer_in_doubt = false;
};

// What the lab needs of a game or of a user's own problem. Any thread may call it.
class Problem {
 public:
  // `settings` are a run folder's. The cases are the files of `folder`, or else seeds.
  static absl::StatusOr<std::unique_ptr<Problem>> Make(const io::TextFields& settings,
                                                       const std::string& folder);

  virtual ~Problem() = default;

  [[nodiscard]] virtual strategies::Catalogue catalogue() const = 0;
  // The command that judges, if there is one.
  [[nodiscard]] virtual Words scorer() const { return {}; }
  [[nodiscard]] virtual bool has_inputs() const { return true; }
  // Whether shunt alone can make a case again from its name, so that it need not be kept.
  [[nodiscard]] virtual bool can_remake_inputs() const { return false; }
  // Otherwise its features are known only once a case has been run.
  [[nodiscard]] virtual bool knows_features() const { return true; }

  [[nodiscard]] virtual absl::StatusOr<Case> Load(const std::string& name) const = 0;

  // `said` is what the command printed on stderr, and `values` are those of its placeholders. An
  // error is the lab's trouble, and says nothing of the solver.
  [[nodiscard]] virtual absl::StatusOr<Judgement> Judge(
      const Case& input, const Execution& run, const ScoreLines& said, io::TextFields values,
      const std::atomic<bool>& cancelled) const = 0;
};

// What --game calls a problem of the user's own.
inline constexpr absl::string_view kCustom = "custom";

std::unique_ptr<Problem> GameProblem(const games::Game& game, strategies::Settings generator,
                                     std::string folder);
absl::StatusOr<std::unique_ptr<Problem>> CustomProblem(const io::TextFields& settings,
                                                       std::string folder);

// The number that a case's name begins with, as 7 for 0007.txt.
std::optional<uint64_t> SeedOf(const std::string& name);

}  // namespace shunt::lab

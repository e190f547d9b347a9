// The one interface through which commands and the lab reach a game.

#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/search/budget.h"
#include "io/display/explanation.h"
#include "io/display/replay.h"
#include "io/text.h"
#include "strategies/parameter.h"
#include "strategies/spec.h"
#include "strategies/strategy.h"

namespace shunt::games {

// `kOptimal` and `kUnsolvable` are claims of proof.
enum class Status : uint8_t { kOptimal, kFeasible, kUnsolvable, kNotFound, kError };

inline absl::string_view NameOf(Status status) {
  constexpr std::array<absl::string_view, 5> kNames = {"optimal", "feasible", "unsolvable",
                                                       "not-found", "error"};
  return kNames[static_cast<size_t>(status)];
}

struct Solution {
  Status status = Status::kError;
  std::optional<int> moves;
  int lower_bound = 0;
  double seconds = 0;         // From opening the file to the checked answer.
  double search_seconds = 0;  // From the parsed puzzle to the plan.
  int64_t work = 0;
  std::string answer;   // It is verified, and in the game's own format.
  std::string message;  // Why there is no answer.
};

struct Verdict {
  int moves = 0;       // The number of legal moves before the first fault.
  absl::Status fault;  // Names the first wrong line.
};

// Something that can be measured on a puzzle without solving it.
struct Feature {
  absl::string_view name;
  double value = 0;
};

// One puzzle.
class Case {
 public:
  virtual ~Case() = default;

  // `spec` must come from the game's own catalogue. `opened` is when the puzzle's time began.
  // The answer is no longer than `start`, which must be valid if there is one.
  [[nodiscard]] virtual Solution Solve(const strategies::Spec& spec,
                                       const strategies::Resources& resources,
                                       search::Clock::time_point opened,
                                       const io::Text* start) const = 0;
  [[nodiscard]] virtual io::Capacity AnswerCapacity() const = 0;
  [[nodiscard]] virtual Verdict Verify(const io::Text& answer) const = 0;
  [[nodiscard]] virtual io::Replay Replay(const io::Text& answer) const = 0;
  [[nodiscard]] virtual io::Explanation Explain(const strategies::Resources& resources) const = 0;

  // Returns the puzzle as a clean file.
  [[nodiscard]] virtual std::string Format() const = 0;
  [[nodiscard]] virtual std::vector<Feature> Features() const = 0;
  // Says what is odd about the file, if anything is.
  [[nodiscard]] virtual std::string Warning() const { return ""; }
};

class Game {
 public:
  virtual ~Game() = default;

  [[nodiscard]] virtual absl::string_view name() const = 0;
  [[nodiscard]] virtual strategies::Catalogue catalogue() const = 0;
  [[nodiscard]] virtual std::span<const strategies::Parameter> generator_options() const = 0;

  [[nodiscard]] virtual bool Recognises(const io::Text& text) const = 0;
  // Whether this much of a stream is sure to be a whole puzzle, whatever may follow.
  [[nodiscard]] virtual bool IsWhole(const io::Text& /*text*/) const { return false; }
  [[nodiscard]] virtual absl::StatusOr<std::unique_ptr<Case>> Read(io::Text text) const = 0;
  // Reads a file that needs no cleaning, faster than Read does, and takes its bytes. For any other
  // file it returns null.
  [[nodiscard]] virtual std::unique_ptr<Case> ReadPlain(std::string& /*bytes*/) const {
    return nullptr;
  }

  // Returns the text of a puzzle, which is the same on every platform.
  [[nodiscard]] virtual absl::StatusOr<std::string> Generate(
      uint64_t seed, const strategies::Settings& options) const = 0;
};

}  // namespace shunt::games

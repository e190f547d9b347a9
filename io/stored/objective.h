// What an experiment's problem is, as a run folder stores it.

#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <string>

namespace shunt::io {

using TextFields = std::map<std::string, std::string>;

// What solvers are ranked by. Users name the first three, and a sweep may choose the work itself.
enum class Measure : uint8_t { kValue, kTotal, kTime, kWork };
inline constexpr std::array kMeasureNames = {"value", "total", "time"};
inline const char* NameOf(Measure measure) {
  return kMeasureNames.at(static_cast<size_t>(measure));
}

// Whole numbers are exact, but a fraction may have been rounded on its way.
inline bool DifferOnlyByRounding(double a, double b) {
  const double margin = a == 0 || b == 0 ? 1e-12 : 1e-9 * std::abs(a);
  return std::abs(a - b) <= std::min(margin, 1e-3) && (a != std::floor(a) || b != std::floor(b));
}

// What makes one run's value better than another's.
struct Objective {
  enum class Kind : uint8_t { kMoves, kMinimise, kMaximise };

  [[nodiscard]] bool counts_moves() const { return kind == Kind::kMoves; }
  [[nodiscard]] bool Better(double value, double other) const {
    return (kind == Kind::kMaximise ? value > other : value < other) &&
           !DifferOnlyByRounding(value, other);
  }
  [[nodiscard]] std::string name() const {
    if (counts_moves()) return "moves";
    return kind == Kind::kMinimise ? "minimise" : "maximise";
  }
  // Returns the word by which tables call the values.
  [[nodiscard]] std::string noun() const { return counts_moves() ? "moves" : "value"; }

  friend bool operator==(Objective, Objective) = default;

  Kind kind = Kind::kMoves;
  bool by_rank = false;  // Values may be 0 or less, so their ratios mean nothing.
  bool verified = true;  // Something other than the solver has checked its answers.
};

struct ProblemSettings {
  std::string game;
  TextFields generator_options;  // A built-in game's, by the names of their flags.
  std::string generator;         // A custom problem's commands, as they were typed.
  std::string scorer;
  Objective objective;
};

}  // namespace shunt::io

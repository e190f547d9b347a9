// What an experiment's problem is, as a run folder stores it.

#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace shunt::io {

using TextFields = std::map<std::string, std::string>;

// What makes one run's value better than another's.
struct Objective {
  enum class Kind : uint8_t { kMoves, kMinimise, kMaximise };

  [[nodiscard]] bool counts_moves() const { return kind == Kind::kMoves; }
  [[nodiscard]] bool Better(double value, double other) const {
    return kind == Kind::kMaximise ? value > other : value < other;
  }
  // As it is stored.
  [[nodiscard]] std::string name() const {
    if (counts_moves()) return "moves";
    return kind == Kind::kMinimise ? "minimise" : "maximise";
  }
  // What people are told that the values are.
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

#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace shunt::io {

using TextFields = std::map<std::string, std::string>;

// What makes one run's value better than another's.
struct Objective {
  enum class Kind : uint8_t { kMoves, kMinimise, kMaximise };

  // From a run folder's settings.
  static Objective Of(const TextFields& settings) {
    Objective objective{.by_rank = settings.contains("any-score")};
    if (settings.contains("minimise")) objective.kind = Kind::kMinimise;
    if (settings.contains("maximise")) objective.kind = Kind::kMaximise;
    objective.verified = objective.counts_moves() || settings.contains("scorer");
    return objective;
  }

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

}  // namespace shunt::io

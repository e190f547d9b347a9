// What each parameter of a sweep changes.
//
// A level's effect is the mean, over the cases, of its runs less the reference level's, with the
// other parameters' parts taken out. On a full grid those cancel, and it is a paired comparison.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/lab/effects/levels.h"
#include "tools/lab/results/scoreboard.h"

namespace shunt::lab {

// What a parameter's effect is on. That is the time or the work if the values never differ, and the
// score if ratios of values would mislead.
enum class Quantity : uint8_t { kValue, kTime, kWork, kScore, kTotal };

Quantity QuantityFor(const Scoreboard& board);
// A change is a ratio less 1, or else a difference of scores or of values per case.
inline bool IsRatio(Quantity quantity) { return quantity < Quantity::kScore; }

// Failed runs are only counted. They are no part of a change, which they would swamp.
struct Effect {
  int cases = 0;
  std::optional<double> change;
  std::optional<double> low;  // All of the intervals hold at once, but for kRisk.
  std::optional<double> high;
  int runs = 0;
  int failures = 0;
};

struct ParameterEffects {
  Levels levels;
  std::vector<Effect> effects;            // By level, against the reference.
  int reference = 0;                      // The level of the first setting that has one.
  std::optional<std::string> best_value;  // It is empty unless that setting is the best one.
};

struct PairEffects {
  std::array<int, 2> parameters;
  // By the first one's level and then the second's, against the leader's.
  std::vector<std::vector<std::optional<double>>> changes;
};

struct Effects {
  Quantity quantity = Quantity::kScore;
  std::vector<ParameterEffects> parameters;
  std::vector<PairEffects> pairs;  // Only for the few parameters that matter most.
};

Effects EffectsOf(const Scoreboard& board, std::span<const Levels> parameters);

}  // namespace shunt::lab

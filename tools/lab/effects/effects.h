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

// What is compared. Time or work if the values never differ, and the score if their ratios would
// mislead, as when runs fail.
enum class Measure : uint8_t { kValue, kScore, kTime, kWork };

Measure MeasureFor(const Scoreboard& board);

// A change is a difference of scores, and for the other measures a ratio less 1.
struct Effect {
  int cases = 0;
  std::optional<double> change;
  std::optional<double> low;  // All of the intervals hold at once, but for kRisk.
  std::optional<double> high;
};

struct ParameterEffects {
  Levels levels;
  std::vector<Effect> effects;  // By level, against the reference.
  int reference = 0;            // The level of the first setting that has one.
  std::string best_value;       // Empty unless that setting is the best one.
};

struct PairEffects {
  std::array<int, 2> parameters;
  // By the first one's level and then the second's, against the leader's.
  std::vector<std::vector<std::optional<double>>> changes;
};

struct Effects {
  Measure measure = Measure::kScore;
  std::vector<ParameterEffects> parameters;
  std::vector<PairEffects> pairs;  // Only for the few parameters that matter most.
};

Effects EffectsOf(const Scoreboard& board, std::span<const Levels> parameters);

}  // namespace shunt::lab

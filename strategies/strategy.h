// What a strategy is: a name, its parameters, and a function that solves a puzzle.

#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "absl/strings/string_view.h"
#include "engine/search/budget.h"
#include "strategies/parameter.h"

namespace shunt::strategies {

// What a run may use.
struct Resources {
  search::Budget& budget;
  int threads = 1;  // Or search::kAllCores.
  uint64_t seed = 1;
};

// What can be said of a strategy without knowing its game.
struct Strategy {
  absl::string_view name;
  absl::string_view summary;
  std::span<const Parameter> parameters;
  // If the parameters are multipliers: in words, the value that one of them multiplies.
  std::string (*base_of)(const Parameter&) = nullptr;
};

template <typename Puzzle, typename Outcome>
struct StrategyFor : Strategy {
  // A strategy may build on what is `known`, such as the user's own answer.
  Outcome (*solve)(const Puzzle&, Outcome known, const Settings&, const Resources&);
};

// A game's strategies, with the default first.
using Catalogue = std::span<const Strategy* const>;

}  // namespace shunt::strategies

// Lists Straight Line's strategies. A new one is declared here, and added to kCatalogue.

#pragma once

#include <array>

#include "engine/straightline/puzzle.h"
#include "strategies/strategy.h"

namespace shunt::straightline {

using Strategy = strategies::StrategyFor<Puzzle, Outcome>;

extern const Strategy kAuto;
extern const Strategy kGreedy;
extern const Strategy kBeam;
extern const Strategy kIda;

inline constexpr auto kCatalogue =
    std::to_array<const strategies::Strategy*>({&kAuto, &kGreedy, &kBeam, &kIda});

}  // namespace shunt::straightline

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

inline constexpr std::array<const strategies::Strategy*, 4> kCatalogue = {&kAuto, &kGreedy, &kBeam,
                                                                          &kIda};

}  // namespace shunt::straightline

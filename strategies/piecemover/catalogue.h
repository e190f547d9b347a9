// Lists PieceMover's strategies. A new one is declared here, and added to kCatalogue.

#pragma once

#include <array>

#include "engine/piecemover/puzzle.h"
#include "strategies/strategy.h"

namespace shunt::piecemover {

using Strategy = strategies::StrategyFor<Board, Outcome>;

extern const Strategy kAuto;
extern const Strategy kGather;
extern const Strategy kAnneal;
extern const Strategy kBeam;
extern const Strategy kIda;

inline constexpr auto kCatalogue =
    std::to_array<const strategies::Strategy*>({&kAuto, &kGather, &kAnneal, &kBeam, &kIda});

}  // namespace shunt::piecemover

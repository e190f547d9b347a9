#pragma once

#include "engine/piecemover/anneal/race.h"
#include "engine/piecemover/anneal/traits.h"

namespace shunt::piecemover {

// The settings that suit such a board.
Tuning TuningFor(const Traits& traits);

// For a plan of about so many moves. If most pieces stay put, the usual heat would only undo that.
AnnealTuning Gentler(AnnealTuning tuning, int moves, int pieces);

// For a layout in place, which needs about so many.
Tuning InPlace(Tuning tuning, int moves, int pieces);

}  // namespace shunt::piecemover

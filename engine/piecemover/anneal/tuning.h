// Chooses the annealer's settings for a board, and adapts them to special starts.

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

// For pieces that stand too close together to be routed to a rough layout, however short the time.
Tuning ForClusters(Tuning tuning, int pieces, double seconds);

}  // namespace shunt::piecemover

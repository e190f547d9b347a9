// Chooses the annealer's settings for a board, and adapts them to special starts.

#pragma once

#include "engine/piecemover/anneal/race.h"
#include "engine/piecemover/anneal/traits.h"

namespace shunt::piecemover {

// The settings that suit such a board.
Tuning TuningFor(const Traits& traits);
Tuning FishboneTuningFor(const Traits& traits);

// Settings for a plan of about `moves` moves. If most pieces stay put, the usual heat would only
// undo that.
AnnealTuning CooledFor(AnnealTuning tuning, int moves, int pieces);

// Settings for a start that leaves the groups where they stand, and needs about `moves` moves.
Tuning InPlace(Tuning tuning, int moves, int pieces);

// Settings for pieces that stand too close together to be routed to a rough layout, however short
// the time.
Tuning ForClusters(Tuning tuning, int pieces, double seconds);

}  // namespace shunt::piecemover

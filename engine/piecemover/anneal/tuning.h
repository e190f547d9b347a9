#pragma once

#include "engine/piecemover/anneal/race.h"
#include "engine/piecemover/anneal/traits.h"

namespace shunt::piecemover {

// The settings that suit such a board.
Tuning TuningFor(const Traits& traits);

}  // namespace shunt::piecemover

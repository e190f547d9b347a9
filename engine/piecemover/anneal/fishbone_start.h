// A start in the shape that good plans have: a straight spine for each colour, side by side, and
// straight trunks that carry all the colours across them.

#pragma once

#include <optional>

#include "engine/piecemover/anneal/construction.h"

namespace shunt::piecemover {

// Lays the spines, anneals a forest to them, and reads the timetable off that. The board has at
// most kForestColours. Nothing if there is no room for the spines, a piece is shut in, the slots
// run out, or the time of `whole` does.
std::optional<Solution> ConstructFishbone(const Board& board, const ConstructionTuning& tuning,
                                          search::Random& random, search::Budget& stage,
                                          search::Budget& whole);

}  // namespace shunt::piecemover

#pragma once

#include <optional>

#include "engine/piecemover/polish.h"
#include "engine/piecemover/puzzle.h"
#include "engine/piecemover/sketch.h"
#include "engine/piecemover/tuning.h"
#include "engine/search/budget.h"

namespace shunt::piecemover {

// Chooses a layout and routes every piece to it. The board's colours must be 1, 2 and so on. It
// spends the tuning's shares of `stage`; routing may run past that, until `whole` is interrupted.
std::optional<Sketch> Start(const Board& board, const Tuning& tuning, Workbench& bench,
                            search::Budget& stage, search::Budget& whole);

}  // namespace shunt::piecemover

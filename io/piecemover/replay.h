// Turns a PieceMover answer into the steps of a replay.

#pragma once

#include "engine/piecemover/puzzle.h"
#include "io/display/replay.h"
#include "io/text.h"

namespace shunt::piecemover {

io::Replay ReplayOf(Board board, const io::Text& answer);

}  // namespace shunt::piecemover
